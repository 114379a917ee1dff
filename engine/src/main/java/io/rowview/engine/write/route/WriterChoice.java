package io.rowview.engine.write.route;

import io.rowview.engine.column.Shape;
import io.rowview.engine.format.Format;
import io.rowview.engine.task.Task;
import io.rowview.engine.write.DataWriter;
import io.rowview.engine.write.WriteJob;
import io.rowview.engine.write.threads.FileWriters;
import io.rowview.engine.write.threads.ParallelFileWriters;
import io.rowview.engine.write.threads.SerialFileWriters;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.Optional;

/** Chooses between writing on the task's thread and on several. */
final class WriterChoice {
  private WriterChoice() {}

  static FileWriters choose(Task task, WriteJob job, DataWriter stock) {
    if (task.policy().writers() == 1) {
      return new SerialFileWriters(stock);
    }
    Format format = job.format().orElseThrow();
    Optional<Refusal> refusal = refusal(job, format);
    if (refusal.isPresent()) {
      task.declined(refusal.get(), Patch.WRITERS);
      return new SerialFileWriters(stock);
    }
    task.used(Patch.WRITERS);
    return new ParallelFileWriters(stock, job.schema(), format.pool(job.hadoopConf()), task);
  }

  private static Optional<Refusal> refusal(WriteJob job, Format format) {
    if (job.fileKeys().isEmpty() && job.maxRowsPerFile() == Long.MAX_VALUE) {
      return Refusal.of(Reason.SINGLE_FILE, "the task writes one file");
    }
    Optional<Refusal> own = format.refusalOfThreads(Shape.of(job.schema()).orElseThrow());
    return own.isPresent() || format.pool(job.hadoopConf()).hasRoom(2)
        ? own
        : Refusal.of(Reason.POOL_FULL, "the heap has no room for the buffers of a second file");
  }
}
