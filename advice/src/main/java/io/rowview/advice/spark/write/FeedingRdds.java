package io.rowview.advice.spark.write;

import io.rowview.engine.write.Write;
import io.rowview.engine.write.input.SortReplacer;
import io.rowview.matrix.Patch;
import io.rowview.plan.rdd.Closures;
import io.rowview.plan.rdd.OperatorRows;
import io.rowview.plan.rdd.ProjectOperator;
import io.rowview.plan.scan.Scans;
import io.rowview.plan.stage.EagerSort;
import io.rowview.plan.stage.Sources;
import java.util.Optional;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.expressions.BoundReference;

/**
 * The RDDs that feed a write. Without whole-stage codegen, a scan and a sort have begun before the
 * write does. So they are reached through their RDDs, before any of those is computed.
 *
 * @param sorts present if the write's own sort may be replaced
 * @param isPlanned whether the write has an RDD of its own, unlike a stream's or a table format's
 */
record FeedingRdds(
    Write write,
    Sources sources,
    Optional<SortReplacer> sorts,
    boolean takesBatches,
    boolean isPlanned) {
  /** Whoever then reads these RDDs as rows gets stock's. */
  void prepare(RDD<?> first) {
    RDD<?> rdd = replaceSort(first) ? Closures.parentOf(first) : first;
    while (takesBatches) {
      Optional<OperatorRows.Shortcut> shortcut =
          isPlanned ? Optional.empty() : shortcutThrough(rdd);
      if (shortcut.isEmpty()) {
        new Scans(write.task(), write.decorators()).prepare(rdd);
        return;
      }
      OperatorRows.install(
          rdd,
          shortcut.get(),
          rows -> SortReplacer.keepingOrder(write).orStandIn(sources.behind(rows)));
      rdd = Closures.parentOf(rdd);
    }
  }

  private Optional<OperatorRows.Shortcut> shortcutThrough(RDD<?> rdd) {
    return Table.of(write.task())
        .flatMap(table -> table.shortcutThrough(rdd))
        .or(() -> ProjectOperator.of(rdd).flatMap(project -> project.shortcut(write.task())));
  }

  /**
   * Unless the write is planned, an RDD of another kind may lie above the first one seen. So only
   * the write's own sort is replaced, which unlike any of the planner's has keys that are bound
   * already.
   */
  private boolean replaceSort(RDD<?> rdd) {
    Optional<EagerSort> sort =
        sorts
            .filter(unused -> write.task().allows(Patch.GROUP))
            .flatMap(unused -> EagerSort.of(rdd))
            .filter(
                found ->
                    isPlanned
                        || found.sort().order().stream()
                            .allMatch(key -> key.child() instanceof BoundReference))
            .filter(found -> sorts.orElseThrow().mayReplace(found.sort()));
    sort.ifPresent(found -> found.replaceWith(sources, sorts.orElseThrow()::replace));
    return sort.isPresent();
  }
}
