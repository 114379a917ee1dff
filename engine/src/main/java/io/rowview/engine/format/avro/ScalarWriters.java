package io.rowview.engine.format.avro;

import io.rowview.engine.column.Decimals;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.LongUnaryOperator;
import org.apache.avro.LogicalType;
import org.apache.avro.Schema;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.unsafe.types.UTF8String;

/** The writers of values that have no parts. Spark must have accepted the pair of types. */
final class ScalarWriters {
  private ScalarWriters() {}

  static Optional<ValueWriter> writerOf(Shape shape, Schema avro, Rebasing rebasing) {
    return Optional.ofNullable(
        switch (shape.kind()) {
          case BOOLEAN -> (column, at, out) -> out.putByte(column.values[at] == 0 ? 0 : 1);
          case BYTE, SHORT, INT, LONG -> ofNumber(shape.type(), avro, rebasing);
          case FLOAT -> (column, at, out) -> out.putLittleEndian(column.values[at], Float.BYTES);
          case DOUBLE -> (column, at, out) -> out.putLittleEndian(column.values[at], Double.BYTES);
          case DECIMAL, WIDE_DECIMAL -> ofDecimal(shape, avro);
          case BYTES -> ofBytes(avro);
          default -> null;
        });
  }

  private static ValueWriter ofNumber(DataType type, Schema avro, Rebasing rebasing) {
    LogicalType logical = avro.getLogicalType();
    boolean inMicros = logical != null && logical.getName().endsWith("-micros");
    IntUnaryOperator days = rebasing.days();
    LongUnaryOperator micros = rebasing.micros();
    if (type instanceof DateType) {
      return (column, at, out) -> out.putNumber(days.applyAsInt((int) column.values[at]));
    }
    if (type instanceof TimestampType) {
      return inMicros
          ? (column, at, out) -> out.putNumber(micros.applyAsLong(column.values[at]))
          : (column, at, out) -> out.putNumber(thousands(micros.applyAsLong(column.values[at])));
    }
    // A time of day, which only later releases have, is held in nanoseconds and stored in micros.
    return (type instanceof TimestampNTZType && !inMicros)
            || type.getClass().getSimpleName().equals("TimeType")
        ? (column, at, out) -> out.putNumber(thousands(column.values[at]))
        : (column, at, out) -> out.putNumber(column.values[at]);
  }

  private static long thousands(long value) {
    return Math.floorDiv(value, 1000L);
  }

  private static ValueWriter ofDecimal(Shape shape, Schema avro) {
    boolean wide = shape.kind() == Kind.WIDE_DECIMAL;
    int fixedSize = avro.getType() == Schema.Type.FIXED ? avro.getFixedSize() : 0;
    return (column, at, out) -> {
      long low = column.values[at];
      long high = wide ? column.highs[at] : low >> 63;
      // A wide decimal has had its digits counted on its way into the column.
      if (!wide && !Decimals.fits(shape, low)) {
        throw new OddValue();
      }
      int size = fixedSize;
      if (size == 0) {
        size = fewestBytes(high, low);
        out.putNumber(size);
      }
      out.putBigEndian(high, low, size);
    };
  }

  /** As many as {@code BigInteger.toByteArray} gives, which leaves room for a sign bit. */
  private static int fewestBytes(long high, long low) {
    long sign = high >> 63;
    int spare =
        high != sign
            ? Long.numberOfLeadingZeros(high ^ sign)
            : Long.SIZE + Long.numberOfLeadingZeros(low ^ sign);
    return (2 * Long.SIZE - spare) / Byte.SIZE + 1;
  }

  private static ValueWriter ofBytes(Schema avro) {
    return switch (avro.getType()) {
      case ENUM -> ofEnum(avro.getEnumSymbols());
      case FIXED -> ofFixed(avro.getFixedSize());
      default ->
          (column, at, out) -> out.putBytes(column.bytes, column.starts[at], column.lengths[at]);
    };
  }

  private static ValueWriter ofFixed(int size) {
    return (column, at, out) -> {
      if (column.lengths[at] != size) {
        throw new OddValue();
      }
      out.putFixed(column.bytes, column.starts[at], size);
    };
  }

  private static ValueWriter ofEnum(List<String> symbols) {
    Map<UTF8String, Integer> ordinals = new HashMap<>();
    symbols.forEach(symbol -> ordinals.put(UTF8String.fromString(symbol), ordinals.size()));
    return (column, at, out) -> {
      Integer ordinal =
          ordinals.get(UTF8String.fromBytes(column.bytes, column.starts[at], column.lengths[at]));
      if (ordinal == null) {
        throw new OddValue();
      }
      out.putNumber(ordinal);
    };
  }
}
