package io.rowview.engine.view;

import io.rowview.engine.column.Column;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A column as one of Spark's vectors, for code that takes batches. It holds as the column does. */
public final class VectorView extends ColumnVector {
  private final Column column;
  private final VectorView[] children;

  /** Spark asks the fields of a struct for the struct's own position. */
  private final @Nullable VectorView struct;

  public VectorView(Column column) {
    this(column, null);
  }

  private VectorView(Column column, @Nullable VectorView struct) {
    super(column.shape.type());
    this.column = column;
    this.struct = struct;
    children = new VectorView[column.children.length];
    Arrays.setAll(
        children, i -> new VectorView(column.children[i], column.shape.hasFields() ? this : null));
  }

  public Column column() {
    return column;
  }

  @Override
  public boolean hasNull() {
    return column.hasNulls;
  }

  @Override
  public int numNulls() {
    return (int) IntStream.range(0, column.size).filter(column::isNull).count();
  }

  @Override
  public boolean isNullAt(int row) {
    return column.isNull(at(row));
  }

  @Override
  public boolean getBoolean(int row) {
    return getLong(row) != 0;
  }

  @Override
  public byte getByte(int row) {
    return (byte) getLong(row);
  }

  @Override
  public short getShort(int row) {
    return (short) getLong(row);
  }

  @Override
  public int getInt(int row) {
    return (int) getLong(row);
  }

  @Override
  public long getLong(int row) {
    return Values.fixed(column, at(row));
  }

  @Override
  public float getFloat(int row) {
    return Float.intBitsToFloat(getInt(row));
  }

  @Override
  public double getDouble(int row) {
    return Double.longBitsToDouble(getLong(row));
  }

  @Override
  public @Nullable Decimal getDecimal(int row, int precision, int scale) {
    return Values.decimal(column, at(row), false);
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    return Values.string(column, at(row));
  }

  @Override
  public byte @Nullable [] getBinary(int row) {
    return Values.binary(column, at(row));
  }

  @Override
  public @Nullable ColumnarArray getArray(int row) {
    int at = at(row);
    return column.isNull(at)
        ? null
        : new ColumnarArray(children[0], column.starts[at], column.lengths[at]);
  }

  @Override
  public @Nullable ColumnarMap getMap(int row) {
    int at = at(row);
    return column.isNull(at)
        ? null
        : new ColumnarMap(children[0], children[1], column.starts[at], column.lengths[at]);
  }

  @Override
  public ColumnVector getChild(int ordinal) {
    return children[ordinal];
  }

  @Override
  public void close() {}

  private int at(int row) {
    return struct == null ? row : struct.column.fieldsAt(struct.at(row));
  }
}
