package io.rowview.engine.parse;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;

/** Scales numerals to one decimal type. Spark rounds half away from zero. */
final class DecimalParser {
  private static final int LONG_DIGITS = 18;
  private static final int GREATEST_EXPONENT = 40;

  private final int precision;
  private final int scale;
  private final boolean wide;

  DecimalParser(Shape shape) {
    precision = shape.precision();
    scale = shape.scale();
    wide = shape.kind() == Kind.WIDE_DECIMAL;
  }

  /** False if the number has too many digits for the type. */
  boolean add(Numeral number, byte[] bytes, Column column) {
    int shift = scale - number.fractionDigits + number.exponent;
    if (shift < 0 || number.count() + shift > LONG_DIGITS) {
      return Math.abs(number.exponent) <= GREATEST_EXPONENT
          && addDigitByDigit(number, bytes, number.count() + shift, column);
    }
    long size = number.digits * Numeral.powerOfTen(shift);
    put(number.negative, 0, size, column);
    return precision > LONG_DIGITS || size < Numeral.powerOfTen(precision);
  }

  private boolean addDigitByDigit(Numeral number, byte[] bytes, int kept, Column column) {
    long high = 0;
    long low = 0;
    int significant = 0;
    int nines = 0;
    for (int i = 0; i < kept; i++) {
      int digit = i < number.count() ? number.digit(bytes, i) : 0;
      significant += significant > 0 || digit > 0 ? 1 : 0;
      nines += digit == 9 ? 1 : 0;
      high = 10 * high + Math.multiplyHigh(low, 10) + (low < 0 ? 10 : 0);
      low = 10 * low + digit;
      high += Long.compareUnsigned(low, digit) < 0 ? 1 : 0;
    }
    boolean roundsUp = kept >= 0 && kept < number.count() && number.digit(bytes, kept) >= 5;
    if (roundsUp && ++low == 0) {
      high++;
    }
    put(number.negative, high, low, column);
    return significant <= precision && !(roundsUp && nines == precision);
  }

  private void put(boolean negative, long high, long low, Column column) {
    int at = Appends.open(column);
    column.values[at] = negative ? -low : low;
    if (wide) {
      column.highs[at] = negative ? ~high + (low == 0 ? 1 : 0) : high;
    }
  }
}
