package io.rowview.engine.format.parquet;

import io.rowview.engine.column.Column;
import io.rowview.engine.format.parquet.levels.PresentValues;
import java.util.Arrays;

/**
 * What a column of floats or doubles has held in a whole file. A Parquet footer cannot tell that,
 * since it counts no NaNs and takes them for the greatest value.
 */
public final class FloatCounts {
  private final boolean single;
  private final long magnitude;
  private final long infinity;
  private final long[] levels;
  private long values;
  private long nans;
  private long leastKey;
  private long greatestKey;

  FloatCounts(boolean single, int maxDefinition) {
    this.single = single;
    this.magnitude = single ? Integer.MAX_VALUE : Long.MAX_VALUE;
    this.infinity = single ? 0x7F800000 : 0x7FFL << 52;
    this.levels = new long[maxDefinition + 1];
    clear();
  }

  /** NaNs included, nulls aside. */
  public long values() {
    return values;
  }

  public long nans() {
    return nans;
  }

  /** NaNs aside, and with -0.0 below 0.0. There must be such a value. */
  public double least() {
    return valueOf(leastKey);
  }

  public double greatest() {
    return valueOf(greatestKey);
  }

  /**
   * How often the optional field with this definition level, the leaf or one above it, was null.
   */
  public long nullsOf(int definitionLevel) {
    return levels[definitionLevel - 1];
  }

  void clear() {
    Arrays.fill(levels, 0);
    values = 0;
    nans = 0;
    leastKey = Long.MAX_VALUE;
    greatestKey = Long.MIN_VALUE;
  }

  void add(Column column, PresentValues selection, int entries) {
    selection.countLevelsOfGaps(entries, levels);
    values += selection.count;
    Column dictionary = column.dictionary;
    long least = leastKey;
    long greatest = greatestKey;
    for (int i = 0; i < selection.count; i++) {
      int position = selection.dense ? selection.first + i : selection.positions[i];
      long bits =
          dictionary == null ? column.values[position] : dictionary.values[column.ids[position]];
      if ((bits & magnitude) > infinity) {
        nans++;
      } else {
        least = Math.min(least, flip(bits));
        greatest = Math.max(greatest, flip(bits));
      }
    }
    leastKey = least;
    greatestKey = greatest;
  }

  private double valueOf(long key) {
    return single ? Float.intBitsToFloat((int) flip(key)) : Double.longBitsToDouble(flip(key));
  }

  /** Turns sign-extended bits into an integer of the same order, and back. */
  private static long flip(long bits) {
    return bits ^ (bits >> 63 >>> 1);
  }
}
