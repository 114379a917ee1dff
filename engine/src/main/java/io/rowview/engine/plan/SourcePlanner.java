package io.rowview.engine.plan;

import io.rowview.engine.format.EncodedFormat;
import io.rowview.engine.host.Expressions;
import io.rowview.engine.sort.Sort;
import io.rowview.engine.sort.SortKeys;
import io.rowview.engine.task.WriteTask;
import io.rowview.engine.write.job.WriteJob;
import io.rowview.engine.write.route.ViewEligibility;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.internal.SQLConf;
import scala.collection.Iterator;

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
    refusal.ifPresent(task::declinedRouting);
    this.knownConsumers = refusal.isEmpty();
  }

  /** The rows of the sort that feeds the task, which is looked for only if need be. */
  public Optional<RowSource> replaceSort(Supplier<Optional<SortInput>> finder) {
    boolean keyed = !job.fileKeys().isEmpty();
    if (concurrent || !task.allows(Patch.GROUP) || !(keyed || mayTakeBatches())) {
      return Optional.empty();
    }
    Optional<SortInput> input = finder.get();
    if (input.isEmpty() && keyed) {
      task.declined(
          Patch.GROUP, Reason.NO_WRITE_SORT, "no sort of Spark's feeds the writer directly");
    }
    return input.filter(found -> mayReplace(found.sort())).map(this::replace);
  }

  /** For a sort that {@link #mayReplace may be replaced}. Nothing is read yet. */
  public RowSource replace(SortInput input) {
    if (refusalToGroup(input.sort()).isPresent()) {
      SortedRows rows = new SortedRows(task, input);
      return new StockRows(task, job, rows, (same, reading) -> rows.drain(reading), true);
    }
    boolean takesColumns = mayTakeBatches() && input.mayGiveColumns(job.schema());
    if (mayTakeBatches() && !takesColumns) {
      task.declined(Patch.VIEWS, Reason.NOT_PASS_THROUGH, "no scan's batches feed the sort");
    }
    return new GroupedRows(task, job, input, takesColumns);
  }

  /** The task's own rows, in their own order. The write must be eligible for views. */
  public RowSource inOrder(Iterator<InternalRow> rows, RowFeed feed) {
    boolean slower = mayTakeBatches() && viewsAreSlower();
    if (slower) {
      task.declined(Patch.VIEWS, Reason.VIEW_SLOWER, "batches of under " + FEWEST_ROWS + " rows");
    }
    return new StockRows(task, job, rows, feed, mayTakeBatches() && !slower);
  }

  public boolean mayTakeBatches() {
    return knownConsumers && !concurrent && task.allows(Patch.VIEWS);
  }

  private boolean viewsAreSlower() {
    boolean encoded =
        job.format().orElseThrow() instanceof EncodedFormat format && task.allows(format.patch());
    SQLConf conf = SQLConf.get();
    return !encoded
        && Math.min(conf.parquetVectorizedReaderBatchSize(), conf.orcVectorizedReaderBatchSize())
            < FEWEST_ROWS;
  }

  /** A sort is replaced by grouping where that is enough, and else by a sort in columns. */
  public boolean mayReplace(Sort sort) {
    if (concurrent) {
      return false;
    }
    Optional<Refusal> refusal = refusalToGroup(sort);
    if (refusal.isPresent() && mayTakeBatches()) {
      List<Expression> fileKeys =
          job.fileKeys().stream().map(key -> Expressions.bindNullable(key, job.columns())).toList();
      return SortedRows.mayReplace(sort, fileKeys, task);
    }
    refusal.ifPresent(why -> task.declined(why, Patch.GROUP));
    return refusal.isEmpty();
  }

  private Optional<Refusal> refusalToGroup(Sort sort) {
    return task.verifying() && !knownConsumers
        ? Refusal.of(Reason.UNVERIFIABLE, job.factoryName())
        : SortKeys.refusal(sort, job);
  }
}
