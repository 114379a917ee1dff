package io.rowview.engine.parse;

import java.util.stream.LongStream;

/**
 * The number that was last scanned. It is digits, with an optional minus sign, fraction and
 * exponent, and so a part of what the JDK, Scala and Jackson all take.
 */
final class Numeral {
  /** So many digits fit an unsigned long. */
  static final int EXACT_DIGITS = 19;

  static final int MOST_DIGITS = 100;
  private static final int MOST_EXPONENT_DIGITS = 3;
  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> 10 * power).limit(EXACT_DIGITS).toArray();

  boolean negative;

  /** Those before and after the point as one unsigned number, if they are few enough. */
  long digits;

  int wholeDigits;
  int fractionDigits;
  int exponent;

  /** Whether it has neither a point nor an exponent. */
  boolean isWhole;

  /** Where its first digit is. */
  int start;

  static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }

  /** Returns where the number ends, or -1 if none begins here. */
  int scan(byte[] bytes, int from, int limit) {
    negative = from < limit && bytes[from] == '-';
    start = negative ? from + 1 : from;
    digits = 0;
    exponent = 0;
    fractionDigits = 0;
    int at = addDigits(bytes, start, limit);
    wholeDigits = at - start;
    if (at < limit && bytes[at] == '.') {
      int point = at;
      at = addDigits(bytes, point + 1, limit);
      fractionDigits = at - point - 1;
      if (fractionDigits == 0) {
        return -1;
      }
    }
    if (at < limit && (bytes[at] | ' ') == 'e') {
      at = scanExponent(bytes, at + 1, limit);
    }
    isWhole = at == start + wholeDigits;
    return wholeDigits == 0 || count() > MOST_DIGITS ? -1 : at;
  }

  int count() {
    return wholeDigits + fractionDigits;
  }

  int digit(byte[] bytes, int index) {
    return bytes[start + (index < wholeDigits ? index : index + 1)] - '0';
  }

  /** Whether it is a whole number that {@link #toLong} gives, and that fits so many bits. */
  boolean fits(int bits) {
    long value = toLong();
    int unused = Long.SIZE - bits;
    return isWhole
        && wholeDigits <= EXACT_DIGITS
        && (digits >= 0 || (negative && digits == Long.MIN_VALUE))
        && value << unused >> unused == value;
  }

  long toLong() {
    return negative ? -digits : digits;
  }

  private int addDigits(byte[] bytes, int from, int limit) {
    int at = from;
    int count;
    do {
      long word = ByteWords.at(bytes, at) ^ ByteWords.eightOf('0');
      long others = (word | (word + ByteWords.eightOf(0x80 - 10))) & ByteWords.MARKS;
      count = Math.min(ByteWords.firstMark(others), limit - at);
      if (count > 0) {
        digits = digits * POWERS_OF_TEN[count] + valueOf(word << (Long.SIZE - Byte.SIZE * count));
      }
      at += count;
    } while (count == Long.BYTES);
    return at;
  }

  /** Joins neighbours three times: eight digits become four pairs, two fours, and one number. */
  private static long valueOf(long eightDigits) {
    long pairs = (eightDigits * 10 + (eightDigits >>> 8)) & 0x00FF00FF00FF00FFL;
    long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
    return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
  }

  private int scanExponent(byte[] bytes, int from, int limit) {
    boolean signed = from < limit && (bytes[from] == '-' || bytes[from] == '+');
    int first = signed ? from + 1 : from;
    int at = first;
    for (; at < limit && bytes[at] >= '0' && bytes[at] <= '9'; at++) {
      exponent = 10 * exponent + bytes[at] - '0';
    }
    exponent = signed && bytes[from] == '-' ? -exponent : exponent;
    return at == first || at - first > MOST_EXPONENT_DIGITS ? -1 : at;
  }
}
