package io.rowview.engine.format.parquet.values;

import io.rowview.engine.column.Decimals;
import io.rowview.engine.column.Shape;
import java.math.BigInteger;
import java.util.function.LongUnaryOperator;
import org.apache.parquet.schema.PrimitiveType;

/**
 * What Spark does to a value on its way into Parquet: nothing from {@code low} to {@code high}, and
 * outside that range whatever the operator does, which may be to throw.
 */
public record Conversion(long low, long high, LongUnaryOperator operator) {
  public static final Conversion NONE = new Conversion(Long.MIN_VALUE, Long.MAX_VALUE, v -> v);

  public static Conversion always(LongUnaryOperator operator) {
    return new Conversion(1, 0, operator);
  }

  /** A value with too many digits, as a damaged file can hold, fails or loses its upper bytes. */
  public static Conversion ofDecimal(Shape shape, PrimitiveType type, boolean element) {
    int bytes =
        switch (type.getPrimitiveTypeName()) {
          case INT32 -> Integer.BYTES;
          case INT64 -> Long.BYTES;
          default -> type.getTypeLength();
        };
    if (bytes == Long.BYTES && !element) {
      return NONE;
    }
    int spare = Long.SIZE - bytes * Byte.SIZE;
    long largest = BigInteger.TEN.pow(shape.precision()).longValue() - 1;
    return new Conversion(
        -largest,
        largest,
        unscaled -> {
          if (element) {
            Decimals.checkElement(shape, unscaled);
          }
          return unscaled << spare >> spare;
        });
  }

  public long apply(long value) {
    return value >= low && value <= high ? value : operator.applyAsLong(value);
  }

  /** May say yes wrongly where a difference overflows, which costs only time. */
  boolean mayChange(long[] values, int from, int to) {
    if (low == Long.MIN_VALUE && high == Long.MAX_VALUE) {
      return false;
    }
    long floor = Math.max(low, Long.MIN_VALUE >> 2);
    long ceiling = Math.min(high, Long.MAX_VALUE >> 2);
    long outside = 0;
    for (int i = from; i < to; i++) {
      outside |= (values[i] - floor) | (ceiling - values[i]);
    }
    return outside < 0;
  }
}
