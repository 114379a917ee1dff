package io.rowview.engine.testing;

import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;

/** A third party's vector, which can only be read through its getters. */
public final class ForeignVector extends ColumnVector {
  private final ColumnVector inner;

  public ForeignVector(ColumnVector inner) {
    super(inner.dataType());
    this.inner = inner;
  }

  @Override
  public void close() {
    inner.close();
  }

  @Override
  public boolean hasNull() {
    return inner.hasNull();
  }

  @Override
  public int numNulls() {
    return inner.numNulls();
  }

  @Override
  public boolean isNullAt(int at) {
    return inner.isNullAt(at);
  }

  @Override
  public boolean getBoolean(int at) {
    return inner.getBoolean(at);
  }

  @Override
  public byte getByte(int at) {
    return inner.getByte(at);
  }

  @Override
  public short getShort(int at) {
    return inner.getShort(at);
  }

  @Override
  public int getInt(int at) {
    return inner.getInt(at);
  }

  @Override
  public long getLong(int at) {
    return inner.getLong(at);
  }

  @Override
  public float getFloat(int at) {
    return inner.getFloat(at);
  }

  @Override
  public double getDouble(int at) {
    return inner.getDouble(at);
  }

  @Override
  public ColumnarArray getArray(int at) {
    return inner.getArray(at);
  }

  @Override
  public ColumnarMap getMap(int at) {
    return inner.getMap(at);
  }

  @Override
  public Decimal getDecimal(int at, int precision, int scale) {
    return inner.getDecimal(at, precision, scale);
  }

  @Override
  public UTF8String getUTF8String(int at) {
    return inner.getUTF8String(at);
  }

  @Override
  public byte[] getBinary(int at) {
    return inner.getBinary(at);
  }

  @Override
  public ColumnVector getChild(int at) {
    return inner.getChild(at);
  }
}
