package io.rowview.engine.view;

import io.rowview.engine.column.Shape;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.unsafe.types.VariantVal;

/** Some fields of a row, where Spark would copy them into a row of their own. */
public final class PrunedRow extends ReadOnlyRow {
  private final Shape wholeShape;
  private final int[] ordinals;
  private InternalRow row = new UnsafeRow();

  public PrunedRow(Shape wholeShape, int[] ordinals) {
    this.wholeShape = wholeShape;
    this.ordinals = ordinals.clone();
  }

  public Shape wholeShape() {
    return wholeShape;
  }

  public int[] ordinals() {
    return ordinals.clone();
  }

  public InternalRow whole() {
    return row;
  }

  /** Moves the view, and returns it. */
  public PrunedRow of(InternalRow whole) {
    row = whole;
    return this;
  }

  @Override
  public int numFields() {
    return ordinals.length;
  }

  @Override
  public InternalRow copy() {
    return new PrunedRow(wholeShape, ordinals).of(row.copy());
  }

  @Override
  public boolean isNullAt(int ordinal) {
    return row.isNullAt(ordinals[ordinal]);
  }

  @Override
  public boolean getBoolean(int ordinal) {
    return row.getBoolean(ordinals[ordinal]);
  }

  @Override
  public byte getByte(int ordinal) {
    return row.getByte(ordinals[ordinal]);
  }

  @Override
  public short getShort(int ordinal) {
    return row.getShort(ordinals[ordinal]);
  }

  @Override
  public int getInt(int ordinal) {
    return row.getInt(ordinals[ordinal]);
  }

  @Override
  public long getLong(int ordinal) {
    return row.getLong(ordinals[ordinal]);
  }

  @Override
  public float getFloat(int ordinal) {
    return row.getFloat(ordinals[ordinal]);
  }

  @Override
  public double getDouble(int ordinal) {
    return row.getDouble(ordinals[ordinal]);
  }

  @Override
  public Decimal getDecimal(int ordinal, int precision, int scale) {
    return row.getDecimal(ordinals[ordinal], precision, scale);
  }

  @Override
  public UTF8String getUTF8String(int ordinal) {
    return row.getUTF8String(ordinals[ordinal]);
  }

  @Override
  public byte[] getBinary(int ordinal) {
    return row.getBinary(ordinals[ordinal]);
  }

  @Override
  public VariantVal getVariant(int ordinal) {
    return row.getVariant(ordinals[ordinal]);
  }

  @Override
  public InternalRow getStruct(int ordinal, int fieldCount) {
    return row.getStruct(ordinals[ordinal], fieldCount);
  }

  @Override
  public ArrayData getArray(int ordinal) {
    return row.getArray(ordinals[ordinal]);
  }

  @Override
  public MapData getMap(int ordinal) {
    return row.getMap(ordinals[ordinal]);
  }

  @Override
  public Object get(int ordinal, DataType type) {
    return row.get(ordinals[ordinal], type);
  }
}
