package io.rowview.engine.write.statistics;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.RawArrays;
import java.util.Arrays;

/**
 * Finds where the least and the greatest of some values lie, in Spark's order. Of equal values, the
 * first counts.
 */
final class Extremes {
  int least;
  int greatest;

  /** The column has no dictionary, and there is a position. None is null. */
  void find(Kind kind, Column column, int[] positions, int count) {
    least = positions[0];
    greatest = positions[0];
    switch (kind) {
      case FLOAT, DOUBLE -> findFloating(column.values, kind == Kind.FLOAT, positions, count);
      case WIDE_DECIMAL -> findWide(column, positions, count);
      case BYTES -> findBytes(column, positions, count);
      default -> findIntegers(column.values, positions, count);
    }
  }

  private void findIntegers(long[] values, int[] positions, int count) {
    long min = values[least];
    long max = min;
    for (int i = 1; i < count; i++) {
      long value = values[positions[i]];
      if (value < min) {
        min = value;
        least = positions[i];
      } else if (value > max) {
        max = value;
        greatest = positions[i];
      }
    }
  }

  /** NaN is above all else, and the two zeros are equal. */
  private void findFloating(long[] bits, boolean narrow, int[] positions, int count) {
    double min = floating(bits[least], narrow);
    double max = min;
    for (int i = 1; i < count; i++) {
      double value = floating(bits[positions[i]], narrow);
      if (value < min || (Double.isNaN(min) && !Double.isNaN(value))) {
        min = value;
        least = positions[i];
      } else if (value > max || (Double.isNaN(value) && !Double.isNaN(max))) {
        max = value;
        greatest = positions[i];
      }
    }
  }

  private static double floating(long bits, boolean narrow) {
    return narrow ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
  }

  private void findWide(Column column, int[] positions, int count) {
    for (int i = 1; i < count; i++) {
      if (isWideBelow(column, positions[i], least)) {
        least = positions[i];
      } else if (isWideBelow(column, greatest, positions[i])) {
        greatest = positions[i];
      }
    }
  }

  private static boolean isWideBelow(Column column, int one, int other) {
    return column.highs[one] == column.highs[other]
        ? Long.compareUnsigned(column.values[one], column.values[other]) < 0
        : column.highs[one] < column.highs[other];
  }

  /** The first eight bytes settle most comparisons. */
  private void findBytes(Column column, int[] positions, int count) {
    long min = prefix(column, least);
    long max = min;
    for (int i = 1; i < count; i++) {
      int at = positions[i];
      long prefix = prefix(column, at);
      if (prefix < min || (prefix == min && areBytesBelow(column, at, least))) {
        min = prefix;
        least = at;
      } else if (prefix > max || (prefix == max && areBytesBelow(column, greatest, at))) {
        max = prefix;
        greatest = at;
      }
    }
  }

  /** As signed numbers, these are in the order of their unsigned bytes. */
  private static long prefix(Column column, int at) {
    return Long.reverseBytes(RawArrays.head(column.bytes, column.starts[at], column.lengths[at]))
        ^ Long.MIN_VALUE;
  }

  private static boolean areBytesBelow(Column column, int one, int other) {
    int[] starts = column.starts;
    return Arrays.compareUnsigned(
            column.bytes,
            starts[one],
            starts[one] + column.lengths[one],
            column.bytes,
            starts[other],
            starts[other] + column.lengths[other])
        < 0;
  }
}
