package io.rowview.engine.view;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Decimals;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.unsafe.types.VariantVal;
import org.jspecify.annotations.Nullable;

/** A column's values as Spark's objects, each as an unsafe row would give it. Nothing is copied. */
final class Values {
  private Values() {}

  static long fixed(Column column, int position) {
    Column dictionary = column.dictionary;
    if (dictionary == null) {
      return column.values[position];
    }
    return column.isNull(position) ? 0 : dictionary.values[column.ids[position]];
  }

  /** Spark checks the digits of a narrow decimal only where it is an element. */
  static @Nullable Decimal decimal(Column column, int position, boolean element) {
    Shape shape = column.shape;
    if (column.isNull(position)) {
      return null;
    }
    if (shape.kind() == Kind.WIDE_DECIMAL) {
      return Decimals.wide(column, position);
    }
    return element
        ? Decimal.apply(fixed(column, position), shape.precision(), shape.scale())
        : Decimal.createUnsafe(fixed(column, position), shape.precision(), shape.scale());
  }

  static @Nullable UTF8String string(Column column, int position) {
    if (column.isNull(position)) {
      return null;
    }
    Column holder = column.dictionary == null ? column : column.dictionary;
    int at = holder == column ? position : column.ids[position];
    return UTF8String.fromBytes(holder.bytes, holder.starts[at], holder.lengths[at]);
  }

  static byte @Nullable [] binary(Column column, int position) {
    if (column.isNull(position)) {
      return null;
    }
    Column holder = column.dictionary == null ? column : column.dictionary;
    int at = holder == column ? position : column.ids[position];
    int start = holder.starts[at];
    return Arrays.copyOfRange(holder.bytes, start, start + holder.lengths[at]);
  }

  static @Nullable VariantVal variant(Column column, int position) {
    return column.isNull(position)
        ? null
        : new VariantVal(
            binary(column.children[0], column.fieldsAt(position)),
            binary(column.children[1], column.fieldsAt(position)));
  }

  static @Nullable InternalRow struct(Column column, int position) {
    return column.isNull(position) ? null : new StructView(column, position);
  }

  static @Nullable ArrayData array(Column column, int position) {
    return column.isNull(position) ? null : new ArrayView(column, 0, position);
  }

  static @Nullable MapData map(Column column, int position) {
    return column.isNull(position) ? null : new MapView(column, position);
  }

  static @Nullable Object boxed(Column column, int position, boolean element) {
    if (column.isNull(position)) {
      return null;
    }
    return switch (column.shape.kind()) {
      case NULL -> null;
      case BOOLEAN -> fixed(column, position) != 0;
      case BYTE -> (byte) fixed(column, position);
      case SHORT -> (short) fixed(column, position);
      case INT -> (int) fixed(column, position);
      case LONG -> fixed(column, position);
      case FLOAT -> Float.intBitsToFloat((int) fixed(column, position));
      case DOUBLE -> Double.longBitsToDouble(fixed(column, position));
      case DECIMAL, WIDE_DECIMAL -> decimal(column, position, element);
      case BYTES -> column.shape.isString() ? string(column, position) : binary(column, position);
      case STRUCT -> struct(column, position);
      case VARIANT -> variant(column, position);
      case LIST -> array(column, position);
      case MAP -> map(column, position);
    };
  }

  /** A value that outlives its column. */
  static @Nullable Object copied(Column column, int position, boolean element) {
    Object value = boxed(column, position, element);
    return switch (column.shape.kind()) {
      case BYTES -> value instanceof UTF8String string ? string.copy() : value;
      case STRUCT, LIST, MAP -> InternalRow.copyValue(value);
      default -> value;
    };
  }
}
