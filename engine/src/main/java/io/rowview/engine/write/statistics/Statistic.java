package io.rowview.engine.write.statistics;

import io.rowview.engine.column.Kind;
import io.rowview.engine.column.NestedField;
import io.rowview.engine.column.Shape;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/**
 * One value that a table records of each file.
 *
 * @param path that of a {@link NestedField} of the data columns; empty for the count of rows
 */
public record Statistic(Measure measure, List<Integer> path) {
  /** Each is what Spark's aggregate function of that name gives. */
  public enum Measure {
    ROWS("count of rows"),
    NULLS("count of nulls"),
    MIN("minimum"),
    MAX("maximum");

    private final String words;

    Measure(String words) {
      this.words = words;
    }
  }

  /**
   * Whether the bounds of this type can be found in columns. A collation has an order of its own.
   */
  public static boolean canBound(DataType type) {
    return type.equals(DataTypes.StringType)
        || Shape.kind(type).filter(kind -> kind.isFixed() || kind == Kind.WIDE_DECIMAL).isPresent();
  }

  public String describe(Shape data) {
    return "the "
        + measure.words
        + (path.isEmpty() ? "" : " of column " + new NestedField(data, path).name());
  }
}
