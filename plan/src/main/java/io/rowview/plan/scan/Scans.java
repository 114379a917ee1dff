package io.rowview.plan.scan;

import io.rowview.engine.source.SourceDecorators;
import io.rowview.engine.source.SourceRows;
import io.rowview.engine.task.Task;
import io.rowview.matrix.Patch;
import io.rowview.plan.rdd.Closures;
import io.rowview.plan.rdd.ProjectOperator;
import java.util.Optional;
import org.apache.spark.rdd.CoalescedRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.FilterEvaluatorFactory;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import scala.collection.Iterator;
import scala.reflect.ClassTag$;

/**
 * Finds a scan in the RDDs that feed a write or a shuffle, and has it hand on {@link ScannedRows}.
 */
public record Scans(Task task, SourceDecorators decorators) {

  /**
   * Comes before any of these RDDs is computed. Whoever then reads their rows as rows gets stock's.
   */
  public void prepare(RDD<?> feeding) {
    prepare(feeding, true);
  }

  /** Leaves out a cached table, whose rows lay a null decimal out in a way of their own. */
  public void prepareForShuffle(RDD<?> feeding) {
    prepare(feeding, false);
  }

  private void prepare(RDD<?> feeding, boolean cached) {
    RDD<?> top = feeding;
    while (!Closures.isKept(top) && top.getClass() == CoalescedRDD.class) {
      top = parentOf(top);
    }
    if (!Closures.isKept(top)
        && Closures.ofOperator(top, WholeStageCodegenExec.class).isPresent()) {
      if (cached) {
        prepareBeneathStage(parentOf(top));
      }
      return;
    }
    Optional<ProjectOperator> project = ProjectOperator.of(top);
    RDD<?> beneath = project.isPresent() ? parentOf(top) : top;
    Optional<FilterEvaluatorFactory> filter =
        Closures.capturedBy(beneath, FilterExec.class, FilterEvaluatorFactory.class);
    RDD<?> leaf = filter.isPresent() ? parentOf(beneath) : beneath;
    if (!Closures.isKept(leaf)) {
      // A finder changes the RDD that it knows, so no further one is asked.
      Optional<Scanner> scanner =
          (task.allows(Patch.PARSE) ? TextScan.of(leaf) : Optional.<Scanner>empty())
              .or(() -> ParquetScan.of(leaf))
              .or(() -> OrcScan.of(leaf, task))
              .or(() -> V2ParquetScan.of(leaf, task))
              .or(() -> ConvertedScan.of(leaf))
              .or(() -> cached ? CachedScan.of(leaf) : Optional.empty());
      if (scanner.isPresent()) {
        install(top, leaf, scanner.get(), project, filter);
      }
    }
  }

  /** Whether the RDD is a scan of CSV or JSON files that has not been prepared. */
  public static boolean isScanOfText(RDD<?> rdd) {
    return TextScan.isScanOfText(rdd);
  }

  /** Such a scan reads ahead only once it is drained, so any code may lie above it. */
  public void prepareText(RDD<?> scan) {
    TextScan.of(scan)
        .ifPresent(scanner -> install(scan, scan, scanner, Optional.empty(), Optional.empty()));
  }

  /** A stage may stop early, and only a cached table's metrics count whole batches in any case. */
  private void prepareBeneathStage(RDD<?> input) {
    if (input.getClass() == CoalescedRDD.class && !Closures.isKept(input)) {
      prepareBeneathStage(parentOf(input));
    } else if (!Closures.isKept(input)) {
      CachedScan.of(input)
          .ifPresent(scanner -> install(input, input, scanner, Optional.empty(), Optional.empty()));
    }
  }

  /** A partition's scan is made just before the iterators above it. */
  private void install(
      RDD<?> top,
      RDD<?> leaf,
      Scanner scanner,
      Optional<ProjectOperator> project,
      Optional<FilterEvaluatorFactory> filter) {
    BatchScan[] latest = {null};
    Closures.replaceFunction(
        leaf, (partition, input) -> latest[0] = scanner.scan(partition, input));
    var function = Closures.functionOf(top);
    Closures.replaceFunction(
        top,
        (partition, input) -> {
          Iterator<InternalRow> rows = function.apply(partition, input);
          BatchScan scan = latest[0];
          return new SourceRows(
              new ScannedRows(
                  rows, scan, new ScanOperators(scan.schema(), project, filter), decorators));
        });
  }

  private static RDD<?> parentOf(RDD<?> rdd) {
    return rdd.firstParent(ClassTag$.MODULE$.Any());
  }
}
