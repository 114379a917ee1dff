package io.rowview.engine.parse;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.math.BigInteger;
import java.util.stream.DoubleStream;

/**
 * Rounds a decimal number to the nearest double, as the JDK does. Small numbers take one exact
 * multiplication or division, after Clinger. Others are multiplied by the first 64 bits of their
 * power of ten, after Eisel and Lemire. The JDK gets the few for which that is too coarse.
 */
final class NearestDouble {
  private static final int PRECISION = 53;
  private static final double[] EXACT_POWERS =
      DoubleStream.iterate(1, power -> 10 * power).limit(23).toArray();

  private NearestDouble() {}

  /** The numeral has been scanned from these bytes, and ends here. */
  static double of(Numeral number, byte[] bytes, int end) {
    double size =
        number.count() > Numeral.EXACT_DIGITS
            ? Double.NaN
            : of(number.digits, number.exponent - number.fractionDigits);
    if (Double.isNaN(size)) {
      size = Double.parseDouble(new String(bytes, number.start, end - number.start, US_ASCII));
    }
    return number.negative ? -size : size;
  }

  /** Whether the nearest float to this double is also the nearest to the number behind it. */
  static boolean decidesFloat(double value) {
    long droppedBits = Double.doubleToRawLongBits(value) & ((1L << 29) - 1);
    return droppedBits != 1L << 28 && (value == 0 || Math.abs(value) >= Float.MIN_NORMAL);
  }

  /** NaN where it cannot tell. */
  private static double of(long digits, int exponent) {
    if (digits >>> PRECISION == 0 && Math.abs(exponent) < EXACT_POWERS.length) {
      return exponent < 0
          ? (double) digits / EXACT_POWERS[-exponent]
          : (double) digits * EXACT_POWERS[exponent];
    }
    return digits == 0 || exponent < Powers.LEAST || exponent > Powers.GREATEST
        ? Double.NaN
        : ofWide(digits, exponent - Powers.LEAST);
  }

  private static double ofWide(long digits, int index) {
    int zeros = Long.numberOfLeadingZeros(digits);
    long scaled = digits << zeros;
    long power = Powers.FIRST_BITS[index];
    // Both factors have their top bit set. The true product is less than two above this one.
    long product = Math.multiplyHigh(scaled, power) + scaled + power;
    int dropped = Long.SIZE - Long.numberOfLeadingZeros(product) - PRECISION;
    long half = 1L << (dropped - 1);
    long rest = product & (2 * half - 1);
    if (rest == half || rest == half - 1) {
      return Double.NaN;
    }
    long rounded = (product >>> dropped) + (rest > half ? 1 : 0);
    long exponent = Long.SIZE + dropped - zeros + Powers.SHIFTS[index] + PRECISION - 1L;
    // The leading bit of the rounded number, or its carry, adds to the exponent.
    return Double.longBitsToDouble(
        ((exponent + Double.MAX_EXPONENT - 1) << (PRECISION - 1)) + rounded);
  }

  /**
   * Each power of ten as its first bits, times two to a shift. No product leaves the normal range.
   */
  private static final class Powers {
    static final int LEAST = -307;
    static final int GREATEST = 288;
    static final long[] FIRST_BITS = new long[GREATEST - LEAST + 1];
    static final int[] SHIFTS = new int[FIRST_BITS.length];

    static {
      int scale = 1100;
      BigInteger power = BigInteger.ONE.shiftLeft(scale);
      for (int exponent = 0; exponent >= LEAST; exponent--) {
        put(exponent, power, scale);
        power = power.divide(BigInteger.TEN);
      }
      power = BigInteger.ONE;
      for (int exponent = 0; exponent <= GREATEST; exponent++) {
        put(exponent, power, 0);
        power = power.multiply(BigInteger.TEN);
      }
    }

    private static void put(int exponent, BigInteger power, int scale) {
      int shift = power.bitLength() - Long.SIZE;
      FIRST_BITS[exponent - LEAST] = power.shiftRight(shift).longValue();
      SHIFTS[exponent - LEAST] = shift - scale;
    }
  }
}
