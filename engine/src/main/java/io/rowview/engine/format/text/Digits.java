package io.rowview.engine.format.text;

import io.rowview.engine.column.RawArrays;

/** Whole numbers and decimals, as the JDK prints them. */
final class Digits {
  private static final int EIGHT_DIGITS = 100_000_000;
  private static final long ZEROS = 0x3030303030303030L;

  /** {@link java.math.BigDecimal#toString} gives a number with a lower exponent that exponent. */
  private static final int LEAST_PLAIN_EXPONENT = -6;

  private Digits() {}

  /** Takes every long but the least. */
  static boolean tryPutLong(long value, Text out) {
    return tryPutDecimal(value, 0, out);
  }

  static boolean tryPutDecimal(long unscaled, int scale, Text out) {
    if (unscaled == Long.MIN_VALUE || scale < 0) {
      return false;
    }
    // Without a branch, since the signs of hashes and measurements cannot be predicted.
    out.putWord('-', (int) (unscaled >>> 63));
    int start = out.size;
    putMagnitude(Math.abs(unscaled), out);
    if (scale > 0) {
      int digits = out.size - start;
      if (digits > scale) {
        insertPoint(out.size - scale, out);
      } else {
        redoFraction(Math.abs(unscaled), digits, scale, out);
      }
    }
    return true;
  }

  /** The value must fit the width, which is at most eight. */
  static void putPadded(int value, int width, Text out) {
    out.putWord(padded(value, width), width);
  }

  static long padded(int value, int width) {
    return (spread(value) | ZEROS) >>> (Long.SIZE - Byte.SIZE * width);
  }

  static void putMagnitude(long value, Text out) {
    if (value < EIGHT_DIGITS) {
      putLeading((int) value, out);
      return;
    }
    long upper = value / EIGHT_DIGITS;
    if (upper < EIGHT_DIGITS) {
      putLeading((int) upper, out);
    } else {
      putLeading((int) (upper / EIGHT_DIGITS), out);
      putPadded((int) (upper % EIGHT_DIGITS), Long.BYTES, out);
    }
    putPadded((int) (value - upper * EIGHT_DIGITS), Long.BYTES, out);
  }

  /** The text ends with the digits of a number below one. */
  private static void redoFraction(long magnitude, int digits, int scale, Text out) {
    int exponent = digits - 1 - scale;
    if (exponent < LEAST_PLAIN_EXPONENT) {
      if (digits > 1) {
        insertPoint(out.size - digits + 1, out);
      }
      out.put('E');
      tryPutLong(exponent, out);
    } else {
      out.size -= digits;
      out.put('0');
      out.put('.');
      out.putWord(ZEROS, scale - digits);
      putMagnitude(magnitude, out);
    }
  }

  private static void insertPoint(int at, Text out) {
    out.reserve(1);
    if (out.size - at <= Long.BYTES) {
      RawArrays.putLong(out.bytes, at + 1, RawArrays.getLong(out.bytes, at));
    } else {
      System.arraycopy(out.bytes, at, out.bytes, at + 1, out.size - at);
    }
    out.bytes[at] = '.';
    out.size++;
  }

  private static void putLeading(int value, Text out) {
    long digits = spread(value);
    int unused = Long.numberOfTrailingZeros(digits | 1L << 56) & -Byte.SIZE;
    out.putWord((digits | ZEROS) >>> unused, Long.BYTES - unused / Byte.SIZE);
  }

  /**
   * Eight digits in a byte each, the first one lowest. Every part of the word is divided at once.
   */
  private static long spread(int value) {
    long fours = value / 10_000 | (long) (value % 10_000) << 32;
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
    long twos = hundreds | (fours - 100 * hundreds) << 16;
    long tens = ((twos * 103) >>> 10) & 0x000F000F000F000FL;
    return tens | (twos - 10 * tens) << 8;
  }
}
