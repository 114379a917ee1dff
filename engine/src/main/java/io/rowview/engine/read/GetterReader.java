package io.rowview.engine.read;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Decimals;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import java.util.function.IntUnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.unsafe.types.VariantVal;

/** Appends to columns a value at a time, from any row, array or vector. */
public final class GetterReader {
  private static final int SLICE_BYTES = 128 << 10;

  private final boolean asProjection;
  private long weight;
  private long limit = Long.MAX_VALUE;
  private boolean overran;

  private GetterReader(boolean asProjection) {
    this.asProjection = asProjection;
  }

  /** Reads as Spark's writers read a row. */
  public static GetterReader forRows() {
    return new GetterReader(false);
  }

  /**
   * Reads as Spark's generated code reads a vector: it never asks a value that is not nullable
   * whether it is null, and it makes a null of a decimal that does not fit its type.
   */
  static GetterReader forVectors() {
    return new GetterReader(true);
  }

  /** Roughly the bytes appended since the last reset. */
  public long weight() {
    return weight;
  }

  public void resetWeight() {
    weight = 0;
  }

  /**
   * Appends a value, unless the weight passes a limit while some of its fields or elements are
   * still to come. The column's earlier positions then stay whole, but it takes no more until it is
   * cleared.
   */
  public boolean tryAppend(Column column, SpecializedGetters source, int ordinal, long mostWeight) {
    limit = mostWeight;
    overran = false;
    append(column, source, ordinal);
    return !overran;
  }

  /**
   * Refills a column with as many of these values as fit a small slice whole, and returns how many.
   * One without parts always does.
   */
  public int fillSlice(
      Column slice, SpecializedGetters source, IntUnaryOperator ordinals, int from, int to) {
    slice.clear();
    resetWeight();
    int at = from;
    while (at < to
        && weight < SLICE_BYTES
        && tryAppend(slice, source, ordinals.applyAsInt(at), 2L * SLICE_BYTES)) {
      at++;
    }
    return at - from;
  }

  private boolean hasRoom() {
    overran |= weight > limit;
    return !overran;
  }

  private void append(Column column, SpecializedGetters source, int ordinal) {
    Shape shape = column.shape;
    if (shape.kind() == Kind.NULL
        || ((shape.nullable() || !asProjection) && source.isNullAt(ordinal))) {
      appendNull(column);
      return;
    }
    int at = open(column);
    switch (shape.kind()) {
      case BOOLEAN -> column.values[at] = source.getBoolean(ordinal) ? 1 : 0;
      case BYTE -> column.values[at] = source.getByte(ordinal);
      case SHORT -> column.values[at] = source.getShort(ordinal);
      case INT -> column.values[at] = source.getInt(ordinal);
      case LONG -> column.values[at] = source.getLong(ordinal);
      case FLOAT -> column.values[at] = Float.floatToRawIntBits(source.getFloat(ordinal));
      case DOUBLE -> column.values[at] = Double.doubleToRawLongBits(source.getDouble(ordinal));
      case DECIMAL, WIDE_DECIMAL ->
          putDecimal(column, at, source.getDecimal(ordinal, shape.precision(), shape.scale()));
      case BYTES ->
          putBytes(
              column,
              at,
              shape.isString()
                  ? source.getUTF8String(ordinal)
                  : UTF8String.fromBytes(source.getBinary(ordinal)));
      case STRUCT -> putStruct(column, at, source.getStruct(ordinal, column.children.length));
      case VARIANT -> putVariant(column, at, source.getVariant(ordinal));
      case LIST -> putElements(column, at, 0, source.getArray(ordinal));
      case MAP -> putMap(column, at, source.getMap(ordinal));
      case NULL -> {}
    }
  }

  private int open(Column column) {
    int at = column.size++;
    column.reserve(at + 1);
    column.nulls[at] = 0;
    weight += Long.BYTES;
    return at;
  }

  private void appendNull(Column column) {
    markNull(column, open(column));
    column.sparse = column.shape.hasFields();
  }

  private static void markNull(Column column, int at) {
    column.nulls[at] = 1;
    column.hasNulls = true;
  }

  private void putDecimal(Column column, int at, Decimal decimal) {
    if (asProjection && !decimal.changePrecision(column.shape.precision(), column.shape.scale())) {
      markNull(column, at);
    } else if (column.shape.kind() == Kind.DECIMAL) {
      column.values[at] = decimal.toUnscaledLong();
    } else {
      Decimals.putWide(column, at, decimal);
    }
  }

  private void putBytes(Column column, int at, UTF8String value) {
    int length = value.numBytes();
    int start = column.claimBytes(length);
    value.writeToMemory(column.bytes, (long) Platform.BYTE_ARRAY_OFFSET + start);
    column.starts[at] = start;
    column.lengths[at] = length;
    weight += length;
  }

  private void putStruct(Column column, int at, InternalRow struct) {
    column.starts[at] = column.children.length == 0 ? 0 : column.children[0].size;
    for (int i = 0; i < column.children.length && hasRoom(); i++) {
      append(column.children[i], struct, i);
    }
  }

  private void putVariant(Column column, int at, VariantVal variant) {
    Column value = column.children[0];
    Column metadata = column.children[1];
    column.starts[at] = value.size;
    putBytes(value, open(value), UTF8String.fromBytes(variant.getValue()));
    putBytes(metadata, open(metadata), UTF8String.fromBytes(variant.getMetadata()));
  }

  private void putMap(Column column, int at, MapData map) {
    putElements(column, at, 0, map.keyArray());
    putElements(column, at, 1, map.valueArray());
  }

  private void putElements(Column column, int at, int childIndex, ArrayData array) {
    Column child = column.children[childIndex];
    int count = array.numElements();
    column.starts[at] = child.size;
    column.lengths[at] = count;
    // Growing in steps would scatter large arrays over the heap, and G1 never moves those.
    child.reserve(child.size + (int) Math.min(count, Math.max(0, limit - weight) / Long.BYTES));
    for (int i = 0; i < count && hasRoom(); i++) {
      append(child, array, i);
    }
  }
}
