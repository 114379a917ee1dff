package io.rowview.engine.view;

import io.rowview.engine.column.Shape;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.XXH64;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.unsafe.Platform;

/** Hashes a value by what it is, however it is held: two unsafe rows of one value can differ. */
public final class ValueHash {
  private static final long NULL = 0x6E756C6C21L;

  private ValueHash() {}

  public static long mix(long hash, long value) {
    return XXH64.hashLong(value, hash);
  }

  public static long of(Shape shape, SpecializedGetters holder, int ordinal) {
    if (holder.isNullAt(ordinal)) {
      return NULL;
    }
    return switch (shape.kind()) {
      case NULL -> NULL;
      case BOOLEAN -> holder.getBoolean(ordinal) ? 1 : 0;
      case BYTE -> holder.getByte(ordinal);
      case SHORT -> holder.getShort(ordinal);
      case INT -> holder.getInt(ordinal);
      case LONG -> holder.getLong(ordinal);
      case FLOAT -> Float.floatToIntBits(holder.getFloat(ordinal));
      case DOUBLE -> Double.doubleToLongBits(holder.getDouble(ordinal));
      case DECIMAL, WIDE_DECIMAL ->
          of(
              holder
                  .getDecimal(ordinal, shape.precision(), shape.scale())
                  .toJavaBigDecimal()
                  .unscaledValue()
                  .toByteArray());
      case BYTES ->
          of(
              shape.isString()
                  ? holder.getUTF8String(ordinal).getBytes()
                  : holder.getBinary(ordinal));
      case VARIANT ->
          mix(
              of(holder.getVariant(ordinal).getValue()),
              of(holder.getVariant(ordinal).getMetadata()));
      case STRUCT -> ofFields(shape, holder.getStruct(ordinal, shape.children().size()));
      case LIST -> ofElements(shape.child(0), holder.getArray(ordinal));
      case MAP -> {
        MapData map = holder.getMap(ordinal);
        yield mix(
            ofElements(shape.child(0), map.keyArray()),
            ofElements(shape.child(1), map.valueArray()));
      }
    };
  }

  private static long of(byte[] bytes) {
    return XXH64.hashUnsafeBytes(bytes, Platform.BYTE_ARRAY_OFFSET, bytes.length, 0);
  }

  private static long ofFields(Shape struct, InternalRow row) {
    long hash = 0;
    for (int i = 0; i < struct.children().size(); i++) {
      hash = mix(hash, of(struct.child(i), row, i));
    }
    return hash;
  }

  private static long ofElements(Shape element, ArrayData array) {
    long hash = array.numElements();
    for (int i = 0; i < array.numElements(); i++) {
      hash = mix(hash, of(element, array, i));
    }
    return hash;
  }
}
