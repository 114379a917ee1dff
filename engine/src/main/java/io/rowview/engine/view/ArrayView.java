package io.rowview.engine.view;

import io.rowview.engine.column.Column;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.CalendarInterval;
import org.apache.spark.unsafe.types.GeographyVal;
import org.apache.spark.unsafe.types.GeometryVal;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.unsafe.types.VariantVal;
import org.jspecify.annotations.Nullable;

/** A list, or one side of a map. It prints, hashes and compares as its unsafe array does. */
final class ArrayView extends ArrayData {
  private final Column parent;
  private final int position;
  private final Column column;
  private final int start;
  private final int length;

  ArrayView(Column parent, int child, int position) {
    this.parent = parent;
    this.position = position;
    this.column = parent.children[child];
    this.start = parent.starts[position];
    this.length = parent.lengths[position];
  }

  @Override
  public int numElements() {
    return length;
  }

  @Override
  public ArrayData copy() {
    return new GenericArrayData(array());
  }

  @Override
  public @Nullable Object[] array() {
    @Nullable Object[] values = new Object[length];
    for (int i = 0; i < length; i++) {
      values[i] = Values.copied(column, start + i, true);
    }
    return values;
  }

  @Override
  public boolean isNullAt(int ordinal) {
    return column.isNull(start + ordinal);
  }

  @Override
  public boolean getBoolean(int ordinal) {
    return Values.fixed(column, start + ordinal) != 0;
  }

  @Override
  public byte getByte(int ordinal) {
    return (byte) Values.fixed(column, start + ordinal);
  }

  @Override
  public short getShort(int ordinal) {
    return (short) Values.fixed(column, start + ordinal);
  }

  @Override
  public int getInt(int ordinal) {
    return (int) Values.fixed(column, start + ordinal);
  }

  @Override
  public long getLong(int ordinal) {
    return Values.fixed(column, start + ordinal);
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
    return Values.decimal(column, start + ordinal, true);
  }

  @Override
  public @Nullable UTF8String getUTF8String(int ordinal) {
    return Values.string(column, start + ordinal);
  }

  @Override
  public byte @Nullable [] getBinary(int ordinal) {
    return Values.binary(column, start + ordinal);
  }

  @Override
  public @Nullable VariantVal getVariant(int ordinal) {
    return Values.variant(column, start + ordinal);
  }

  @Override
  public @Nullable InternalRow getStruct(int ordinal, int fieldCount) {
    return Values.struct(column, start + ordinal);
  }

  @Override
  public @Nullable ArrayData getArray(int ordinal) {
    return Values.array(column, start + ordinal);
  }

  @Override
  public @Nullable MapData getMap(int ordinal) {
    return Values.map(column, start + ordinal);
  }

  @Override
  public @Nullable Object get(int ordinal, DataType type) {
    return Values.boxed(column, start + ordinal, true);
  }

  @Override
  public CalendarInterval getInterval(int ordinal) {
    throw new UnsupportedOperationException("no column has this type");
  }

  @Override
  public GeographyVal getGeography(int ordinal) {
    throw new UnsupportedOperationException("no column has this type");
  }

  @Override
  public GeometryVal getGeometry(int ordinal) {
    throw new UnsupportedOperationException("no column has this type");
  }

  @Override
  public void setNullAt(int ordinal) {
    throw new UnsupportedOperationException("a view is read-only");
  }

  @Override
  public void update(int ordinal, Object value) {
    throw new UnsupportedOperationException("a view is read-only");
  }

  @Override
  public String toString() {
    return unsafeForm().toString();
  }

  @Override
  public int hashCode() {
    return unsafeForm().hashCode();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ArrayView view && unsafeForm().copy().equals(view.unsafeForm());
  }

  private ArrayData unsafeForm() {
    Object whole = UnsafeForm.of(parent, position);
    if (whole instanceof MapData map) {
      return column == parent.children[0] ? map.keyArray() : map.valueArray();
    }
    return (ArrayData) whole;
  }
}
