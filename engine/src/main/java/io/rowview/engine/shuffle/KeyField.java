package io.rowview.engine.shuffle;

import io.rowview.engine.column.Kind;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.column.Shape;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;

/**
 * A field of unsafe rows whose hash and order follow from its bytes alone. Its methods take where a
 * row begins.
 *
 * @param slot the offset of its word
 */
record KeyField(int ordinal, int slot, Kind kind, boolean nullable) {
  /** Nothing if the key is computed, or is a float, a wide decimal, collated or nested. */
  static Optional<KeyField> of(Expression bound, int fields) {
    return bound instanceof BoundReference field && isPlain(field.dataType())
        ? Optional.of(
            at(
                field.ordinal(),
                fields,
                Shape.kind(field.dataType()).orElseThrow(),
                field.nullable()))
        : Optional.empty();
  }

  static KeyField at(int ordinal, int fields, Kind kind, boolean nullable) {
    int slot = UnsafeRow.calculateBitSetWidthInBytes(fields) + ordinal * UnsafeValues.WORD;
    return new KeyField(ordinal, slot, kind, nullable);
  }

  boolean isNull(byte[] bytes, int row) {
    return (bytes[row + (ordinal >>> 3)] >> (ordinal & 7) & 1) != 0;
  }

  long number(byte[] bytes, int row) {
    int spare = Long.SIZE - kind.width() * Byte.SIZE;
    return RawArrays.getLong(bytes, row + slot) << spare >> spare;
  }

  int start(byte[] bytes, int row) {
    return row + RawArrays.getInt(bytes, row + slot + Integer.BYTES);
  }

  int length(byte[] bytes, int row) {
    return RawArrays.getInt(bytes, row + slot);
  }

  private static boolean isPlain(DataType type) {
    return switch (Shape.kind(type).orElse(Kind.NULL)) {
      case BOOLEAN, BYTE, SHORT, INT, LONG -> true;
      case DECIMAL -> type instanceof DecimalType decimal && decimal.scale() >= 0;
      case BYTES -> type.equals(DataTypes.StringType) || type.equals(DataTypes.BinaryType);
      default -> false;
    };
  }
}
