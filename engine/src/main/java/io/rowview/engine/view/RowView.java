package io.rowview.engine.view;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RowSink;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.unsafe.types.VariantVal;
import org.jspecify.annotations.Nullable;

/** One position of some columns, as a row. It holds as long as the columns do. */
public sealed class RowView extends ReadOnlyRow permits StructView, DecodedRow {
  private static final Column[] NONE = {};

  private Column[] columns = NONE;
  private int position;

  /** A sink that shows columns to the consumer as one view after another. */
  public static RowSink rowByRow(Consumer<InternalRow> consumer) {
    RowView view = new RowView();
    return RowSink.of(
        (columns, from, to) -> {
          for (int row = from; row < to; row++) {
            consumer.accept(view.at(columns, row));
          }
        },
        consumer);
  }

  /** Moves the view, and returns it. */
  public RowView at(Column[] newColumns, int newPosition) {
    columns = newColumns;
    position = newPosition;
    return this;
  }

  @Override
  public int numFields() {
    return columns.length;
  }

  @Override
  public InternalRow copy() {
    @Nullable Object[] values = new Object[columns.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = Values.copied(columns[i], position, false);
    }
    return new GenericInternalRow(values);
  }

  @Override
  public boolean isNullAt(int ordinal) {
    return columns[ordinal].isNull(position);
  }

  @Override
  public boolean getBoolean(int ordinal) {
    return Values.fixed(columns[ordinal], position) != 0;
  }

  @Override
  public byte getByte(int ordinal) {
    return (byte) Values.fixed(columns[ordinal], position);
  }

  @Override
  public short getShort(int ordinal) {
    return (short) Values.fixed(columns[ordinal], position);
  }

  @Override
  public int getInt(int ordinal) {
    return (int) Values.fixed(columns[ordinal], position);
  }

  @Override
  public long getLong(int ordinal) {
    return Values.fixed(columns[ordinal], position);
  }

  @Override
  public float getFloat(int ordinal) {
    return Float.intBitsToFloat(getInt(ordinal));
  }

  @Override
  public double getDouble(int ordinal) {
    return Double.longBitsToDouble(getLong(ordinal));
  }

  @Override
  public @Nullable Decimal getDecimal(int ordinal, int precision, int scale) {
    return Values.decimal(columns[ordinal], position, false);
  }

  @Override
  public @Nullable UTF8String getUTF8String(int ordinal) {
    return Values.string(columns[ordinal], position);
  }

  @Override
  public byte @Nullable [] getBinary(int ordinal) {
    return Values.binary(columns[ordinal], position);
  }

  @Override
  public @Nullable VariantVal getVariant(int ordinal) {
    return Values.variant(columns[ordinal], position);
  }

  @Override
  public @Nullable InternalRow getStruct(int ordinal, int fieldCount) {
    return Values.struct(columns[ordinal], position);
  }

  @Override
  public @Nullable ArrayData getArray(int ordinal) {
    return Values.array(columns[ordinal], position);
  }

  @Override
  public @Nullable MapData getMap(int ordinal) {
    return Values.map(columns[ordinal], position);
  }

  @Override
  public @Nullable Object get(int ordinal, DataType type) {
    return Values.boxed(columns[ordinal], position, false);
  }
}
