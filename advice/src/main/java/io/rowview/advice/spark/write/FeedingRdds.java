package io.rowview.advice.spark.write;

import io.rowview.engine.plan.RowSource;
import io.rowview.engine.plan.SortedRows;
import io.rowview.engine.plan.SourcePlanner;
import io.rowview.engine.sort.Sort;
import io.rowview.engine.task.WriteTask;
import io.rowview.matrix.Patch;
import io.rowview.plan.rdd.Closures;
import io.rowview.plan.rdd.OperatorRows;
import io.rowview.plan.rdd.ProjectOperator;
import io.rowview.plan.scan.Scans;
import io.rowview.plan.stage.EagerSort;
import io.rowview.plan.stage.Feeds;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.expressions.BoundReference;

/**
 * Without whole-stage codegen, a scan and a sort have begun before the write task does. So they are
 * reached through their RDDs, before any of those is computed.
 */
final class FeedingRdds {
  private final WriteTask task;
  private final SourcePlanner planner;
  private final Feeds feeds;

  FeedingRdds(WriteTask task, SourcePlanner planner, Feeds feeds) {
    this.task = task;
    this.planner = planner;
    this.feeds = feeds;
  }

  /** The RDD's rows go straight to the write task. */
  void prepare(RDD<?> top) {
    RDD<?> unsorted = replaceSort(top, sort -> true) ? Closures.parentOf(top) : top;
    if (planner.mayTakeBatches()) {
      Scans.prepare(unsorted);
    }
  }

  /**
   * The RDD is the first of its kind in a table's task, and another kind may lie above it. So only
   * the table's own sort is replaced, which unlike any of the planner's has keys that are bound
   * already. All else here still gives stock's rows to whoever asks for rows.
   */
  void prepare(RDD<?> first, Table table) {
    RDD<?> rdd =
        replaceSort(
                first,
                sort ->
                    sort.order().stream().allMatch(key -> key.child() instanceof BoundReference))
            ? Closures.parentOf(first)
            : first;
    while (planner.mayTakeBatches()) {
      Optional<OperatorRows.Shortcut> ofTable = table.shortcutThrough(rdd);
      Optional<OperatorRows.Shortcut> shortcut =
          ofTable.isPresent()
              ? ofTable
              : ProjectOperator.of(rdd).flatMap(ProjectOperator::shortcut);
      if (shortcut.isEmpty()) {
        Scans.prepare(rdd);
        return;
      }
      OperatorRows.install(rdd, shortcut.get(), rows -> SortedRows.inPlaceOf(rows, feeds, task));
      rdd = Closures.parentOf(rdd);
    }
  }

  private boolean replaceSort(RDD<?> rdd, Predicate<Sort> feedsTheWrite) {
    Optional<EagerSort> sort =
        task.allows(Patch.GROUP)
            ? EagerSort.of(feeds, rdd)
                .filter(
                    found -> feedsTheWrite.test(found.sort()) && planner.mayReplace(found.sort()))
            : Optional.empty();
    sort.ifPresent(
        found ->
            found.replaceWith(
                input -> {
                  // The sort would read its input now, and an error in that must arise here too.
                  RowSource source = planner.replace(input);
                  source.hasRows();
                  return new TakenRows(source);
                }));
    return sort.isPresent();
  }
}
