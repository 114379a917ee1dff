package io.rowview.route;

import io.rowview.column.RowSink;
import io.rowview.group.Grouper;
import io.rowview.group.Run;
import io.rowview.group.RunRows;
import io.rowview.group.SortKeys;
import io.rowview.host.GeneratedStage;
import io.rowview.host.StockSorter;
import io.rowview.host.WriteJob;
import io.rowview.matrix.Patch;
import io.rowview.stage.BatchSource;
import io.rowview.stage.TopSort;
import io.rowview.task.WriteTask;
import io.rowview.verify.RouteCheck;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.spark.TaskContext;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.Iterator;

/** The input of the sort in front of a write, grouped in that sort's place. */
final class GroupedInput extends Input {
  /** Puts the whole input into a grouper. */
  private interface Filling {
    void fill(Grouper grouper, Optional<RouteCheck> check);
  }

  private final SortExec sort;
  private final boolean fromBatches;
  private final Filling filling;
  private @Nullable Grouper grouper;
  private List<Run> runs = List.of();
  private @Nullable RunRows rows;

  private GroupedInput(
      WriteTask task, WriteJob job, SortExec sort, boolean fromBatches, Filling filling) {
    super(task, job);
    this.sort = sort;
    this.fromBatches = fromBatches;
    this.filling = filling;
    task.used(Patch.GROUP);
  }

  /** The stage's code never runs. */
  static Input ofBatches(
      WriteTask task, WriteJob job, SortExec sort, GeneratedStage stage, TopSort.Batches batches) {
    SparkPlan converter = batches.converter();
    BatchSource source =
        new BatchSource(
            stage, converter.longMetric("numOutputRows"), converter.longMetric("numInputBatches"));
    BatchFeed feed = new BatchFeed(task, job, source, batches.passage());
    return new GroupedInput(
        task,
        job,
        sort,
        true,
        (grouper, check) -> {
          StockSorter.of(sort).cleanupResources();
          RowSink timed = RowSink.timed(grouper, nanos -> task.spent(WriteTask.Stage.GROUP, nanos));
          check.ifPresentOrElse(
              stock -> stock.expectAll(feed.alongsideSpark(timed)),
              () -> countingSpills(sort, () -> feed.drainInto(timed)));
        });
  }

  /** The stage's code runs as ever, and reports its spills, but its sorter stays empty. */
  static Input ofStage(WriteTask task, WriteJob job, SortExec sort, GeneratedStage stage) {
    return new GroupedInput(
        task,
        job,
        sort,
        false,
        (grouper, check) -> {
          Consumer<Object> add = row -> grouper.write((UnsafeRow) row);
          if (check.isPresent()) {
            StockSorter.tee(sort, add);
            check.get().expectAll(stage.rows());
            return;
          }
          StockSorter.divert(sort, add);
          if (stage.rows().hasNext()) {
            throw new IllegalStateException("a row has reached the sorter that rowview replaced");
          }
        });
  }

  /**
   * Reads the input at once, as the sort would, so that its errors arise where they do in stock.
   */
  static Input ofRows(
      WriteTask task,
      WriteJob job,
      SortExec sort,
      Iterator<InternalRow> input,
      Function1<Iterator<InternalRow>, Iterator<InternalRow>> stockSort) {
    Filling filling =
        (grouper, check) -> {
          Iterator<InternalRow> added =
              input.map(
                  row -> {
                    grouper.write(row);
                    return row;
                  });
          check.ifPresentOrElse(
              stock -> stock.expectAll(stockSort.apply(added)),
              () -> countingSpills(sort, () -> added.foreach(row -> row)));
        };
    GroupedInput grouped = new GroupedInput(task, job, sort, false, filling);
    grouped.group();
    return grouped;
  }

  @Override
  public boolean hasNext() {
    return asRows().hasNext();
  }

  /** For formats and trackers that get Spark's own loop, and so never columns. */
  @Override
  public InternalRow next() {
    return fromBatches ? super.next() : asRows().next();
  }

  @Override
  void writeTo(Router router) {
    group();
    runs.forEach(router::write);
  }

  @Override
  boolean isColumnar() {
    return fromBatches && (grouper == null || !grouper.madeRows());
  }

  private RunRows asRows() {
    if (rows == null) {
      group();
      rows = new RunRows(runs, job.columns().size());
    }
    return rows;
  }

  /** The grouper's memory and spill file go when the task ends, however it ends. */
  private void group() {
    if (grouper != null) {
      return;
    }
    Grouper filled =
        fromBatches
            ? Grouper.ofColumns(job.schema(), SortKeys.of(sort), task.budget())
            : Grouper.ofRows(job.schema(), SortKeys.of(sort));
    grouper = filled;
    filling.fill(filled, check());
    long start = System.nanoTime();
    countingSpills(sort, () -> runs = filled.finish());
    long nanos = System.nanoTime() - start;
    task.spent(WriteTask.Stage.GROUP, nanos);
    sort.longMetric("sortTime").add(TimeUnit.NANOSECONDS.toMillis(nanos));
    sort.longMetric("peakMemory").add(filled.peakBytes());
    TaskContext.get().taskMetrics().incPeakExecutionMemory(filled.peakBytes());
  }

  private static void countingSpills(SortExec sort, Runnable work) {
    TaskMetrics metrics = TaskContext.get().taskMetrics();
    long before = metrics.memoryBytesSpilled();
    work.run();
    sort.longMetric("spillSize").add(metrics.memoryBytesSpilled() - before);
  }
}
