package io.rowview.engine.column;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.apache.spark.sql.types.Decimal;

/** Moves unscaled decimals in and out of columns, failing where Spark would. */
public final class Decimals {
  private static final int MAX_DIGITS = 38;
  private static final long[] LIMIT_HIGHS = new long[MAX_DIGITS + 1];
  private static final long[] LIMIT_LOWS = new long[MAX_DIGITS + 1];

  static {
    for (int digits = 0; digits <= MAX_DIGITS; digits++) {
      BigInteger limit = BigInteger.TEN.pow(digits);
      LIMIT_HIGHS[digits] = limit.shiftRight(Long.SIZE).longValue();
      LIMIT_LOWS[digits] = limit.longValue();
    }
  }

  private Decimals() {}

  /** Stores a wide decimal given in big-endian two's complement, as rows and vectors hold it. */
  public static void putWide(Column column, int position, byte[] bytes, int start, int length) {
    if (length == 0 || length > 16) {
      BigInteger unscaled = new BigInteger(bytes, start, length);
      putWide(column, position, decimal(column.shape, unscaled));
      return;
    }
    putWide(column, position, highOf(bytes, start, length), lowOf(bytes, start, length));
  }

  /** Stores a wide decimal, or throws Spark's error if it has more digits than its type. */
  public static void putWide(Column column, int position, long high, long low) {
    column.highs[position] = high;
    column.values[position] = low;
    if (!fits(high, low, column.shape.precision())) {
      wide(column, position);
    }
  }

  public static void putWide(Column column, int position, Decimal decimal) {
    BigInteger unscaled = decimal.toJavaBigDecimal().unscaledValue();
    column.highs[position] = unscaled.shiftRight(Long.SIZE).longValue();
    column.values[position] = unscaled.longValue();
  }

  public static Decimal wide(Column column, int position) {
    long high = column.highs[position];
    long low = column.values[position];
    return decimal(
        column.shape,
        high == low >> 63
            ? BigInteger.valueOf(low)
            : new BigInteger(ByteBuffer.allocate(16).putLong(high).putLong(low).array()));
  }

  /**
   * Throws Spark's error if an unscaled value has more digits than its type. Spark checks a narrow
   * decimal only where it is itself an element of an array or map.
   */
  public static void checkElement(Shape shape, long unscaled) {
    if (!fits(shape, unscaled)) {
      Decimal.apply(unscaled, shape.precision(), shape.scale());
    }
  }

  /** The least number with more than so many digits, of up to 18. */
  public static long limitOf(int digits) {
    return LIMIT_LOWS[digits];
  }

  /** Whether a narrow decimal has no more digits than its type. */
  public static boolean fits(Shape shape, long unscaled) {
    long limit = limitOf(shape.precision());
    return unscaled < limit && unscaled > -limit;
  }

  public static boolean fits(long high, long low, int digits) {
    long absHigh = high < 0 ? ~high + (low == 0 ? 1 : 0) : high;
    long absLow = high < 0 ? -low : low;
    int order = Long.compareUnsigned(absHigh, LIMIT_HIGHS[digits]);
    return order < 0 || (order == 0 && Long.compareUnsigned(absLow, LIMIT_LOWS[digits]) < 0);
  }

  private static long highOf(byte[] bytes, int start, int length) {
    return length > Long.BYTES
        ? Long.reverseBytes(RawArrays.getLong(bytes, start)) >> ((16 - length) << 3)
        : bytes[start] >> 7;
  }

  private static long lowOf(byte[] bytes, int start, int length) {
    return length > Long.BYTES
        ? Long.reverseBytes(RawArrays.getLong(bytes, start + length - Long.BYTES))
        : Long.reverseBytes(RawArrays.head(bytes, start, length)) >> ((Long.BYTES - length) << 3);
  }

  private static Decimal decimal(Shape shape, BigInteger unscaled) {
    return Decimal.apply(new BigDecimal(unscaled, shape.scale()), shape.precision(), shape.scale());
  }
}
