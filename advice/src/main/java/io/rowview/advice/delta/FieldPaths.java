package io.rowview.advice.delta;

import io.rowview.engine.host.Expressions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import scala.runtime.BoxedUnit;

/** Reads the fields out of the expressions that Delta builds. */
final class FieldPaths {
  private FieldPaths() {}

  /** Each node before its children. */
  static List<Expression> nodesOf(Expression expression) {
    List<Expression> nodes = new ArrayList<>();
    expression.foreach(
        node -> {
          nodes.add(node);
          return BoxedUnit.UNIT;
        });
    return nodes;
  }

  /** The path of a {@link NestedField}; nothing if the expression does more than pick a field. */
  static Optional<List<Integer>> of(Expression expression, List<Attribute> row) {
    Deque<Integer> path = new ArrayDeque<>();
    Expression outer = expression;
    for (; outer instanceof GetStructField field; outer = field.child()) {
      path.addFirst(field.ordinal());
    }
    if (!(outer instanceof AttributeReference column)) {
      return Optional.empty();
    }
    path.addFirst(Expressions.ordinalOf(column, row));
    return Optional.of(List.copyOf(path));
  }
}
