package io.rowview.engine.plan;

import io.rowview.engine.format.EncodedFormat;
import io.rowview.engine.group.Sort;
import io.rowview.engine.group.SortKeys;
import io.rowview.engine.job.WriteJob;
import io.rowview.engine.route.ViewEligibility;
import io.rowview.engine.task.WriteTask;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.sql.internal.SQLConf;

/**
 * Chooses how a task's input is read: as batches, grouped in place of Spark's sort, or as it is.
 */
public final class SourcePlanner {
  /**
   * Each batch costs some setting up. With six flat columns for Spark's own writer, views ran at
   * 0.73 times stock's speed from batches of 2 rows, and level with it from 8 and from 32.
   */
  private static final int FEWEST_ROWS = 8;

  private final WriteTask task;
  private final WriteJob job;
  private final boolean concurrent;
  private final boolean knownConsumers;

  public SourcePlanner(WriteTask task, WriteJob job, boolean concurrentWriters) {
    this.task = task;
    this.job = job;
    this.concurrent = concurrentWriters && !job.fileKeys().isEmpty();
    Optional<Refusal> refusal = ViewEligibility.refusal(task, job);
    if (concurrent) {
      Refusal why =
          new Refusal(Reason.CONCURRENT_WRITERS, "spark.sql.maxConcurrentOutputFileWriters");
      task.declined(why, Patch.VIEWS, Patch.GROUP, Patch.WRITERS);
    }
    refusal.ifPresent(why -> task.declined(why, Patch.VIEWS, Patch.WRITERS));
    this.knownConsumers = refusal.isEmpty();
  }

  /** Nothing if the task's own iterator is to be read. The stage is looked for only if need be. */
  public Optional<RowSource> take(Supplier<Optional<Stage>> finder) {
    if (concurrent || !(task.allows(Patch.VIEWS) || task.allows(Patch.GROUP))) {
      return Optional.empty();
    }
    Optional<Stage> stage = finder.get();
    Optional<SortInput> sort =
        task.allows(Patch.GROUP) && !job.fileKeys().isEmpty()
            ? stage.flatMap(Stage::topSort)
            : Optional.empty();
    if (sort.isPresent() && mayGroup(sort.get().sort())) {
      return Optional.of(
          new GroupedRows(
              task, job, sort.get(), batchesFrom(() -> sort.get().takeBatches(job.schema()))));
    }
    if (!job.fileKeys().isEmpty()) {
      task.declined(
          Patch.GROUP, Reason.NO_WRITE_SORT, "no sort of Spark's feeds the writer directly");
    }
    if (mayTakeBatches() && viewsAreSlower()) {
      task.declined(Patch.VIEWS, Reason.VIEW_SLOWER, "batches of under " + FEWEST_ROWS + " rows");
      return Optional.empty();
    }
    return batchesFrom(() -> stage.flatMap(found -> found.batches(job.schema())))
        .map(batches -> new BatchedRows(task, job, batches));
  }

  /** For a sort that {@link #mayGroup may be replaced}, and that would read its input at once. */
  public RowSource groupNow(SortInput input) {
    RowSource grouped = new GroupedRows(task, job, input, Optional.empty());
    grouped.hasRows();
    return grouped;
  }

  private Optional<BatchSource> batchesFrom(Supplier<Optional<BatchSource>> proof) {
    if (!mayTakeBatches()) {
      return Optional.empty();
    }
    Optional<BatchSource> batches = proof.get();
    if (batches.isEmpty()) {
      task.declined(
          Patch.VIEWS, Reason.NOT_PASS_THROUGH, "the stage does more than pass batches on");
    }
    return batches;
  }

  private boolean mayTakeBatches() {
    return knownConsumers && task.allows(Patch.VIEWS);
  }

  private boolean viewsAreSlower() {
    boolean encoded =
        job.format().orElseThrow() instanceof EncodedFormat format && task.allows(format.patch());
    SQLConf conf = SQLConf.get();
    return !encoded
        && Math.min(conf.parquetVectorizedReaderBatchSize(), conf.orcVectorizedReaderBatchSize())
            < FEWEST_ROWS;
  }

  public boolean mayGroup(Sort sort) {
    if (concurrent || job.fileKeys().isEmpty()) {
      return false;
    }
    Optional<Refusal> refusal =
        task.verifying() && !knownConsumers
            ? Refusal.of(Reason.UNVERIFIABLE, job.factoryName())
            : SortKeys.refusal(sort, job);
    refusal.ifPresent(why -> task.declined(why, Patch.GROUP));
    return refusal.isEmpty();
  }
}
