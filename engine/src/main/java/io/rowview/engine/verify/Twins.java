package io.rowview.engine.verify;

import io.rowview.engine.format.FileStream;
import io.rowview.engine.format.Format;
import io.rowview.engine.format.FormatPool;
import io.rowview.engine.host.Unchecked;
import io.rowview.engine.task.Task;
import io.rowview.engine.write.OpenedFile;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.sql.execution.datasources.OutputWriter;

/** Opens the twins of Spark's writers. */
final class Twins {
  private Twins() {}

  /** Where the file can have none, the patch is declined. */
  static Optional<Twin> open(Task task, Patch patch, Format format, OpenedFile file) {
    Configuration conf = file.context().getConfiguration();
    Optional<FileStream> stream = format.streamOf(task, file.writer());
    Optional<String> unstable =
        format.unstableSettings().stream()
            .filter(key -> !Set.of("", "false").contains(conf.getTrimmed(key, "")))
            .findFirst();
    if (unstable.isPresent() || stream.isEmpty()) {
      return decline(task, patch, unstable.orElse("the file's stream cannot be tapped"));
    }
    FormatPool pool = format.pool(conf);
    if (!pool.tryReserve(task.policy().verifiedAtOnce())) {
      return decline(task, patch, "the heap has no room for a second writer");
    }
    try {
      Configuration nowhere = NullFileSystem.standingInFor(new Path(file.writer().path()), conf);
      OutputWriter stock =
          file.opener()
              .apply(new TaskAttemptContextImpl(nowhere, file.context().getTaskAttemptID()));
      return Optional.of(
          new StockTwin(
              stream.get(),
              stock,
              format.streamOf(task, stock).orElseThrow(),
              file.schema(),
              pool::release));
    } catch (Throwable failure) {
      pool.release();
      throw Unchecked.rethrow(failure);
    }
  }

  private static Optional<Twin> decline(Task task, Patch patch, String why) {
    task.declined(new Refusal(Reason.UNVERIFIABLE, why), patch);
    return Optional.empty();
  }
}
