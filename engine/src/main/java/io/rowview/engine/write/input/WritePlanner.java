package io.rowview.engine.write.input;

import io.rowview.engine.format.EncodedFormat;
import io.rowview.engine.host.Unchecked;
import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.source.Source;
import io.rowview.engine.task.Task;
import io.rowview.engine.write.DataWriter;
import io.rowview.engine.write.Write;
import io.rowview.engine.write.WriteJob;
import io.rowview.engine.write.route.KeyChanges;
import io.rowview.engine.write.route.Router;
import io.rowview.engine.write.route.ViewEligibility;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.Optional;
import org.apache.spark.sql.internal.SQLConf;

/** Chooses how the input of Spark's data writer is read, and writes it in place of Spark's loop. */
public final class WritePlanner {
  /**
   * Each batch costs some setting up. With six flat columns for Spark's own writer, views ran at
   * 0.73 times stock's speed from batches of 2 rows, and level with it from 8 and from 32.
   */
  private static final int FEWEST_ROWS = 8;

  private final Write write;
  private final Task task;
  private final WriteJob job;
  private final boolean takesBatches;
  private final Optional<SortReplacer> sorts;

  /** What cannot serve this write is declined here. */
  public WritePlanner(Write write, WriteJob job, boolean concurrentWriters) {
    this.write = write;
    this.task = write.task();
    this.job = job;
    boolean concurrent = concurrentWriters && !job.fileKeys().isEmpty();
    if (concurrent) {
      Refusal why =
          new Refusal(Reason.CONCURRENT_WRITERS, "spark.sql.maxConcurrentOutputFileWriters");
      task.declined(why, Patch.VIEWS, Patch.GROUP, Patch.WRITERS);
    }
    Optional<Refusal> refusal = ViewEligibility.refusal(write, job);
    refusal.ifPresent(write::declinedRouting);
    takesBatches = refusal.isEmpty() && !concurrent && task.allows(Patch.VIEWS);
    Optional<Refusal> ofSorts =
        refusal.flatMap(unused -> write.decorators().refusalOfSparksLoop(job));
    sorts =
        concurrent
            ? Optional.empty()
            : Optional.of(new SortReplacer(write, Optional.of(job), ofSorts, takesBatches));
  }

  public boolean takesBatches() {
    return takesBatches;
  }

  /** Nothing for Spark's concurrent writer, which has no sort in front of it. */
  public Optional<SortReplacer> sorts() {
    return sorts;
  }

  /**
   * Writes every row and closes every file. The write must be {@linkplain ViewEligibility
   * eligible}.
   */
  public void writeAll(Source source, DataWriter stock) {
    boolean slower =
        takesBatches && sorts.filter(SortReplacer::hasReplaced).isEmpty() && viewsAreSlower();
    if (slower) {
      task.declined(Patch.VIEWS, Reason.VIEW_SLOWER, "batches of under " + FEWEST_ROWS + " rows");
    }
    write
        .decorators()
        .route(job, source, stock, (rows, files) -> route(rows, files, takesBatches && !slower));
  }

  private void route(Source source, DataWriter stock, boolean takesColumns) {
    Router router = new Router(write, job, stock);
    try {
      router.start();
      source.drain(
          new ReadRequest(task, takesColumns, job.schema(), KeyChanges.before(router, job)));
      router.finish();
    } catch (Throwable failure) {
      throw Unchecked.rethrow(router.abort(failure));
    }
  }

  private boolean viewsAreSlower() {
    boolean encoded =
        job.format().orElseThrow() instanceof EncodedFormat format && task.allows(format.patch());
    SQLConf conf = SQLConf.get();
    return !encoded
        && Math.min(conf.parquetVectorizedReaderBatchSize(), conf.orcVectorizedReaderBatchSize())
            < FEWEST_ROWS;
  }
}
