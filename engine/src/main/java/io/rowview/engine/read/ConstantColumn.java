package io.rowview.engine.read;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.Decimal;
import org.jspecify.annotations.Nullable;

/** One value in every position. It is filled only when it has to grow. */
final class ConstantColumn {
  private final Column value;
  private final Column column;
  private int filled;

  ConstantColumn(Shape shape, @Nullable Object constant) {
    value = new Column(new Shape(shape.kind(), shape.type(), true, List.of()));
    column = new Column(shape);
    // As in a projection, a decimal is brought to its type's scale, which changes it in place.
    Object own = constant instanceof Decimal shared ? shared.clone() : constant;
    GetterReader.forVectors()
        .tryAppend(value, new GenericInternalRow(new Object[] {own}), 0, Long.MAX_VALUE);
  }

  Column of(int rows) {
    if (rows <= filled) {
      return column;
    }
    filled = rows;
    // Booleans have no dictionaries.
    if (!value.hasNulls && value.shape.kind() != Kind.BOOLEAN) {
      column.dictionary = value;
      column.ids = new int[rows];
      return column;
    }
    column.reserve(rows);
    column.hasNulls = value.hasNulls;
    Arrays.fill(column.nulls, value.nulls[0]);
    Arrays.fill(column.values, value.hasNulls ? 0 : value.values[0]);
    return column;
  }
}
