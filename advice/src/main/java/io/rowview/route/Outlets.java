package io.rowview.route;

import io.rowview.column.Kind;
import io.rowview.column.Shape;
import io.rowview.host.FormatPool;
import io.rowview.host.StockDataWriter;
import io.rowview.host.WriteJob;
import io.rowview.matrix.Patch;
import io.rowview.task.Reason;
import io.rowview.task.Refusal;
import io.rowview.task.WriteTask;
import io.rowview.writers.DirectOutlet;
import io.rowview.writers.Outlet;
import io.rowview.writers.ParallelOutlet;
import java.util.Optional;

/** Chooses between one writer and several. */
final class Outlets {
  private Outlets() {}

  static Outlet choose(WriteTask task, WriteJob job, StockDataWriter stock) {
    if (task.writers() == 1) {
      return new DirectOutlet(stock);
    }
    FormatPool pool = job.pool();
    Optional<Refusal> refusal = refusal(job, pool);
    if (refusal.isPresent()) {
      task.declined(refusal.get(), Patch.WRITERS);
      return new DirectOutlet(stock);
    }
    task.used(Patch.WRITERS);
    return new ParallelOutlet(stock, job.schema(), task.writers(), pool, task.budget());
  }

  private static Optional<Refusal> refusal(WriteJob job, FormatPool pool) {
    if (job.fileKeys().isEmpty() && job.maxRowsPerFile() == Long.MAX_VALUE) {
      return Refusal.of(Reason.SINGLE_FILE, "the task writes one file");
    }
    // Spark passes each file's shredding schema through the configuration that all files share.
    if (job.isParquet()
        && Shape.of(job.schema()).orElseThrow().has(node -> node.kind() == Kind.VARIANT)) {
      return Refusal.of(Reason.VARIANT_SHREDDING, "a variant column");
    }
    return pool.hasRoom(2)
        ? Optional.empty()
        : Refusal.of(Reason.POOL_FULL, "the heap has no room for the buffers of a second file");
  }
}
