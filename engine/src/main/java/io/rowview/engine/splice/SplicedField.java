package io.rowview.engine.splice;

import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;

/**
 * A field that goes from one row into another unchanged.
 *
 * @param precision that of a decimal
 * @param source its ordinal in the row that it comes from
 * @param mayBeNull whether Spark's code would look for a null there
 */
public record SplicedField(Kind kind, int precision, int source, boolean mayBeNull) {
  /** A splice costs about as much as Spark's code takes for this many numbers. */
  private static final int LEAST_WEIGHT = 6;

  /** Nothing for a type whose bytes Spark does not simply copy. */
  public static Optional<SplicedField> of(DataType type, int source, boolean mayBeNull) {
    return Shape.kind(type)
        .filter(kind -> kind != Kind.VARIANT)
        .map(kind -> kind == Kind.NULL ? Kind.LONG : kind)
        .filter(kind -> kind != Kind.WIDE_DECIMAL || type instanceof DecimalType)
        .map(
            kind ->
                new SplicedField(
                    kind,
                    type instanceof DecimalType decimal ? decimal.precision() : 0,
                    source,
                    mayBeNull));
  }

  /** Whether so many splices of these are quicker than Spark's code for each. */
  public static boolean areWorthSplicing(List<SplicedField> fields, int splices) {
    return fields.stream().mapToInt(SplicedField::weight).sum() >= LEAST_WEIGHT * splices;
  }

  private int weight() {
    return switch (kind) {
      case WIDE_DECIMAL -> LEAST_WEIGHT;
      case DECIMAL -> 2;
      default -> kind.isFixed() ? 1 : 3;
    };
  }
}
