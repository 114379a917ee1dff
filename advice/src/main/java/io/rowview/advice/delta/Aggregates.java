package io.rowview.advice.delta;

import io.rowview.engine.write.statistics.Statistic;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.types.DataType;

/**
 * The aggregate functions in Delta's expression for a file's statistics. Each has its slots in one
 * buffer, in the order in which they occur.
 */
final class Aggregates {
  /** These look at no row. Delta fills them from the closed file's footer. */
  private static final Set<String> FROM_FOOTER =
      Set.of(
          DeltaAdvice.PACKAGE + "stats.MinVariantStats",
          DeltaAdvice.PACKAGE + "stats.MaxVariantStats");

  /** Where the buffer keeps a statistic. */
  record Slot(Statistic statistic, int ordinal, DataType type) {}

  private final List<Attribute> columns;
  private final List<Slot> slots = new ArrayList<>();
  private final List<String> unknown = new ArrayList<>();

  Aggregates(List<AggregateFunction> functions, List<Attribute> columns) {
    this.columns = columns;
    int ordinal = 0;
    for (AggregateFunction function : functions) {
      int width = function.aggBufferSchema().length();
      Optional<Statistic> statistic = width == 1 ? statisticOf(function) : Optional.empty();
      if (statistic.isPresent()) {
        slots.add(new Slot(statistic.get(), ordinal, function.dataType()));
      } else if (!FROM_FOOTER.contains(function.getClass().getName())) {
        unknown.add(function.prettyName() + " of type " + function.dataType().simpleString());
      }
      ordinal += width;
    }
  }

  static Aggregates in(Expression statistics, List<Attribute> columns) {
    return new Aggregates(
        FieldPaths.nodesOf(statistics).stream()
            .filter(AggregateExpression.class::isInstance)
            .map(call -> ((AggregateExpression) call).aggregateFunction())
            .toList(),
        columns);
  }

  List<Slot> slots() {
    return slots;
  }

  /** The first function that the engine cannot compute, in words. */
  Optional<String> unknown() {
    return unknown.stream().findFirst();
  }

  private Optional<Statistic> statisticOf(AggregateFunction function) {
    List<Expression> nodes = FieldPaths.nodesOf(function);
    Class<?> kind = function.getClass();
    if (kind == Count.class && nodes.size() == 2 && isInteger(nodes.get(1), 1)) {
      return Optional.of(new Statistic(Statistic.Measure.ROWS, List.of()));
    }
    if ((kind == Min.class || kind == Max.class) && Statistic.canBound(function.dataType())) {
      return FieldPaths.of(nodes.get(1), columns)
          .map(
              path ->
                  new Statistic(
                      kind == Min.class ? Statistic.Measure.MIN : Statistic.Measure.MAX, path));
    }
    return kind == Sum.class ? nullCountIn(nodes) : Optional.empty();
  }

  /** That is {@code sum(case when field is null then 1 else 0 end)}. */
  private Optional<Statistic> nullCountIn(List<Expression> nodes) {
    if (!(nodes.get(1) instanceof CaseWhen && nodes.get(2) instanceof IsNull test)) {
      return Optional.empty();
    }
    List<Expression> results = nodes.subList(2 + FieldPaths.nodesOf(test).size(), nodes.size());
    return FieldPaths.of(test.child(), columns)
        .filter(
            unused ->
                results.size() == 2 && isInteger(results.get(0), 1) && isInteger(results.get(1), 0))
        .map(path -> new Statistic(Statistic.Measure.NULLS, path));
  }

  private static boolean isInteger(Expression expression, Integer value) {
    return expression instanceof Literal literal && value.equals(literal.value());
  }
}
