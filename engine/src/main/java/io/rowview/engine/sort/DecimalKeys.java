package io.rowview.engine.sort;

import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.host.Expressions;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Abs;
import org.apache.spark.sql.catalyst.expressions.BinaryArithmetic;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Ceil;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.ElementAt;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Floor;
import org.apache.spark.sql.catalyst.expressions.GetArrayItem;
import org.apache.spark.sql.catalyst.expressions.GetMapValue;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.Greatest;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.Least;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.RoundBase;
import org.apache.spark.sql.catalyst.expressions.UnaryMinus;
import org.apache.spark.sql.catalyst.expressions.UnaryPositive;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;

/**
 * Which decimal keys Spark sorts by their unscaled values, as rowview does.
 *
 * <p>Spark first compares a prefix of 64 bits, which it takes from the first key. For every other
 * type that prefix agrees with the order of the values. For a decimal it can disagree in three
 * ways.
 *
 * <ul>
 *   <li>With a negative scale, the prefix can be a signed number that is compared as unsigned.
 *   <li>The prefix of a narrow decimal is its unscaled value, whatever scale that one value has.
 *   <li>A wide decimal with up to 18 digits before its point is rounded to 18 digits, in place. If
 *       the key's value is a literal of the plan, that literal stays rounded from then on.
 * </ul>
 */
final class DecimalKeys {
  private static final int LONG_DIGITS = 18;

  /** These give a new value of their own scale, or else the very value of one of their operands. */
  private static final Set<Class<?>> MAY_GIVE_AN_OPERAND =
      Set.of(
          Abs.class,
          CaseWhen.class,
          Ceil.class,
          Coalesce.class,
          Floor.class,
          Greatest.class,
          If.class,
          Least.class,
          UnaryMinus.class,
          UnaryPositive.class);

  private static final Set<Class<?>> GIVE_A_PART =
      Set.of(ElementAt.class, GetArrayItem.class, GetMapValue.class, GetStructField.class);

  private DecimalKeys() {}

  static boolean hasNegativeScale(DataType type) {
    return type instanceof DecimalType decimal && decimal.scale() < 0;
  }

  /** True of a bound key that is no decimal, too. */
  static boolean isSortedByValue(Expression key, boolean first) {
    if (!isDecimal(key)) {
      return true;
    }
    if (SortKeys.isPartitionTransform(key)) {
      // Iceberg's truncate keeps the scale. Of a column, it gives at most one value that is too
      // long for its type, so a prefix that saturates there still tells all values apart.
      return isRead(Expressions.children(key).get(1));
    }
    boolean rounded =
        first
            && key.dataType() instanceof DecimalType type
            && type.precision() > LONG_DIGITS
            && type.precision() - type.scale() <= LONG_DIGITS;
    return isSound(key, rounded);
  }

  /** Whether each value has its type's scale and, if it will be rounded, is made for its row. */
  private static boolean isSound(Expression node, boolean rounded) {
    if (node instanceof Literal literal) {
      return !(literal.value() instanceof Decimal value)
          || (!rounded
              && literal.dataType() instanceof DecimalType type
              && value.scale() == type.scale()
              && value.toJavaBigDecimal().precision() <= type.precision());
    }
    if (node instanceof Cast cast) {
      return !cast.child().dataType().equals(cast.dataType()) || isSound(cast.child(), rounded);
    }
    if (MAY_GIVE_AN_OPERAND.contains(node.getClass())) {
      return Expressions.children(node).stream()
          .filter(DecimalKeys::isDecimal)
          .allMatch(operand -> isSound(operand, rounded));
    }
    return node instanceof BinaryArithmetic || node instanceof RoundBase || isRead(node);
  }

  /** A field of the row, or a part of one. */
  private static boolean isRead(Expression node) {
    return node instanceof BoundReference
        || (GIVE_A_PART.contains(node.getClass()) && isRead(Expressions.children(node).get(0)));
  }

  private static boolean isDecimal(Expression node) {
    Kind kind = Shape.kind(node.dataType()).orElse(Kind.NULL);
    return kind == Kind.DECIMAL || kind == Kind.WIDE_DECIMAL;
  }
}
