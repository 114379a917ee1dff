package io.rowview.engine.view;

import io.rowview.engine.column.Column;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.types.DataType;

/**
 * A nested value as the bytes that Spark's writers would have been given. Some of them print such a
 * value, and its text, hash and equality all come from those bytes.
 */
final class UnsafeForm {
  /** A column holds nothing but data, so its projection is kept here, for as long as it lives. */
  private static final Map<Column, UnsafeProjection> PROJECTIONS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private UnsafeForm() {}

  /** A struct, an array or a map, which holds until the next call for this column. */
  static Object of(Column column, int position) {
    UnsafeProjection projection = PROJECTIONS.computeIfAbsent(column, UnsafeForm::projectionOf);
    return projection
        .apply(new RowView().at(new Column[] {column}, position))
        .get(0, column.shape.type());
  }

  private static UnsafeProjection projectionOf(Column column) {
    return UnsafeProjection.create(new DataType[] {column.shape.type()});
  }
}
