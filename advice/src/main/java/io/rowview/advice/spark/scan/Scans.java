package io.rowview.advice.spark.scan;

import io.rowview.advice.reflect.HostField;
import io.rowview.advice.reflect.Serves;
import io.rowview.advice.spark.rdd.Closures;
import io.rowview.advice.spark.rdd.ProjectOperator;
import io.rowview.engine.host.Expressions;
import io.rowview.engine.host.Seqs;
import io.rowview.matrix.Patch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.rdd.CoalescedRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.FilterEvaluatorFactory;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import scala.collection.Iterator;
import scala.reflect.ClassTag$;

/** Finds a scan in the RDDs that feed a write, and has it hand on {@link ScannedRows}. */
@Serves(Patch.VIEWS)
public final class Scans {

  private static final HostField CONDITION =
      HostField.of(FilterEvaluatorFactory.class, "condition");
  private static final HostField FILTER_INPUT =
      HostField.of(FilterEvaluatorFactory.class, "childOutput");

  private Scans() {}

  /**
   * Comes before any of these RDDs is computed. Whoever then reads their rows as rows gets stock's.
   */
  public static void prepare(RDD<?> feeding) {
    RDD<?> top = feeding;
    while (!Closures.isKept(top) && top.getClass() == CoalescedRDD.class) {
      top = parentOf(top);
    }
    if (!Closures.isKept(top)
        && Closures.ofOperator(top, WholeStageCodegenExec.class).isPresent()) {
      prepareBeneathStage(parentOf(top));
      return;
    }
    Optional<ProjectOperator> project = ProjectOperator.of(top);
    RDD<?> beneath = project.isPresent() ? parentOf(top) : top;
    Optional<FilterEvaluatorFactory> filter =
        Closures.capturedBy(beneath, FilterExec.class, FilterEvaluatorFactory.class);
    RDD<?> leaf = filter.isPresent() ? parentOf(beneath) : beneath;
    Optional<Scanner> scanner =
        Closures.isKept(leaf)
            ? Optional.empty()
            : ParquetScan.of(leaf)
                .or(() -> OrcScan.of(leaf))
                .or(() -> V2ParquetScan.of(leaf))
                .or(() -> ConvertedScan.of(leaf))
                .or(() -> CachedScan.of(leaf));
    if (scanner.isPresent()) {
      install(top, leaf, scanner.get(), project, filter);
    }
  }

  /** A stage may stop early, and only a cached table's metrics count whole batches in any case. */
  private static void prepareBeneathStage(RDD<?> input) {
    if (input.getClass() == CoalescedRDD.class && !Closures.isKept(input)) {
      prepareBeneathStage(parentOf(input));
    } else if (!Closures.isKept(input)) {
      CachedScan.of(input)
          .ifPresent(scanner -> install(input, input, scanner, Optional.empty(), Optional.empty()));
    }
  }

  /** A partition's scan is made just before the iterators above it. */
  private static void install(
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
          return new ScannedRows(
              rows,
              scan,
              top == leaf
                  ? Optional.empty()
                  : Optional.of(operators(scan.schema().length(), project, filter)));
        });
  }

  /** A filter's rows have the fields of its input, so both operators number them alike. */
  private static ScannedRows.Operators operators(
      int fields, Optional<ProjectOperator> project, Optional<FilterEvaluatorFactory> filter) {
    Set<Integer> needed = new HashSet<>();
    filter.ifPresent(
        found ->
            needed.addAll(
                references(
                    (Expression) CONDITION.get(found),
                    Seqs.toList(FILTER_INPUT.get(found), Attribute.class))));
    if (project.isEmpty()) {
      return new ScannedRows.Operators(IntStream.range(0, fields).boxed().toList(), needed);
    }
    List<Attribute> input = project.get().input();
    List<Integer> passed = new ArrayList<>();
    for (Expression field : project.get().fields()) {
      if (field instanceof AttributeReference attribute) {
        int ordinal = Expressions.ordinalOf(attribute, input);
        passed.add(ordinal);
        // A filter has ruled out its nulls, so the projection no longer checks for one.
        if (!input.get(ordinal).nullable()) {
          needed.add(ordinal);
        }
      } else {
        passed.add(-1);
        needed.addAll(references(field, input));
      }
    }
    return new ScannedRows.Operators(passed, needed);
  }

  /** The fields that binding the expression will find in it. */
  private static Set<Integer> references(Expression expression, List<Attribute> input) {
    Set<Integer> ordinals = new HashSet<>();
    Map<ExprId, Integer> byId = new HashMap<>();
    IntStream.range(0, input.size()).forEach(i -> byId.putIfAbsent(input.get(i).exprId(), i));
    expression.exists(
        node -> {
          if (node instanceof AttributeReference attribute
              && byId.containsKey(attribute.exprId())) {
            ordinals.add(byId.get(attribute.exprId()));
          }
          return false;
        });
    return ordinals;
  }

  private static RDD<?> parentOf(RDD<?> rdd) {
    return rdd.firstParent(ClassTag$.MODULE$.Any());
  }
}
