package io.rowview.plan.scan;

import io.rowview.engine.host.Expressions;
import io.rowview.engine.host.Seqs;
import io.rowview.engine.read.RowRecipe;
import io.rowview.matrix.Patch;
import io.rowview.plan.rdd.ProjectOperator;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.FilterEvaluatorFactory;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * The filter and the projection above a scan, without generated code. A filter's rows have the
 * fields of its input, so both number them alike.
 */
@Serves(Patch.VIEWS)
final class ScanOperators {
  private static final HostField CONDITION =
      HostField.of(FilterEvaluatorFactory.class, "condition");
  private static final HostField FILTER_INPUT =
      HostField.of(FilterEvaluatorFactory.class, "childOutput");

  /** An expression whose value Spark's code must find, over these names of the scan's fields. */
  private record Evaluated(Expression expression, List<Attribute> input) {}

  private final List<RowRecipe.Source> sources = new ArrayList<>();
  private final List<Evaluated> evaluated = new ArrayList<>();
  private final Set<Integer> needed = new HashSet<>();
  private final boolean bare;

  ScanOperators(
      StructType scan, Optional<ProjectOperator> project, Optional<FilterEvaluatorFactory> filter) {
    bare = project.isEmpty() && filter.isEmpty();
    StructField[] scanned = scan.fields();
    filter.ifPresent(
        found ->
            evaluate(
                (Expression) CONDITION.get(found),
                Seqs.toList(FILTER_INPUT.get(found), Attribute.class)));
    if (project.isEmpty()) {
      for (int i = 0; i < scanned.length; i++) {
        sources.add(new RowRecipe.Passed(i, scanned[i].nullable(), false));
      }
      return;
    }
    List<Attribute> input = project.get().input();
    for (Expression field : project.get().fields()) {
      int ordinal =
          field instanceof AttributeReference named ? Expressions.ordinalOf(named, input) : -1;
      // After a filter the projection does not check for a null, and what it writes then is its
      // own.
      if (ordinal >= 0 && (input.get(ordinal).nullable() || !scanned[ordinal].nullable())) {
        sources.add(new RowRecipe.Passed(ordinal, scanned[ordinal].nullable(), false));
      } else {
        sources.add(new RowRecipe.Computed());
        evaluate(field, input);
      }
    }
  }

  /** Whether there is neither. */
  boolean isBare() {
    return bare;
  }

  RowRecipe recipe() {
    return new RowRecipe(sources);
  }

  Narrowing narrowing() {
    return new Narrowing(needed, this::referencesBySpark);
  }

  /** Notes the fields that binding the expression will find in it. */
  private void evaluate(Expression expression, List<Attribute> input) {
    evaluated.add(new Evaluated(expression, input));
    Map<ExprId, Integer> byId = new HashMap<>();
    IntStream.range(0, input.size()).forEach(i -> byId.putIfAbsent(input.get(i).exprId(), i));
    expression.exists(
        node -> {
          if (node instanceof AttributeReference attribute
              && byId.containsKey(attribute.exprId())) {
            needed.add(byId.get(attribute.exprId()));
          }
          return false;
        });
  }

  private Set<Integer> referencesBySpark() {
    return evaluated.stream()
        .flatMap(
            each ->
                IntStream.range(0, each.input.size())
                    .filter(i -> each.expression.references().contains(each.input.get(i)))
                    .boxed())
        .collect(Collectors.toSet());
  }
}
