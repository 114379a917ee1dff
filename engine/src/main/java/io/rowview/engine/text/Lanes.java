package io.rowview.engine.text;

import io.rowview.engine.column.Memory;

/**
 * The texts of some rows, which grow side by side in one buffer, so that they can be filled a
 * column at a time. A text that outgrows its lane spoils the next, and the rows are then done
 * again. That is noticed only at the end, so no writer may take back more than {@link Text#SLACK}
 * allows for.
 */
final class Lanes {
  static final int MOST = 256;

  private static final int ALL_LANES = 64 << 10;

  /** A single row may grow to this. Spark's own writer gets a longer one, and may stream it. */
  static final int LONGEST = 256 << 10;

  /** An odd number of cache lines keeps lanes from competing for a place in the cache. */
  private static final int CACHE_LINE = 64;

  final Text text = new Text(LONGEST);

  /** Where each row's text ends. */
  final int[] ends = new int[MOST];

  private int wanted = 4 * CACHE_LINE;
  private int width;
  private int count;

  /** Empties the lanes, and returns how many of these rows get one. */
  int begin(int rows) {
    width = (wanted + CACHE_LINE & -CACHE_LINE) | CACHE_LINE;
    count = Math.max(1, Math.min(Math.min(rows, MOST), ALL_LANES / width));
    text.size = 0;
    text.reserve(count * width);
    for (int row = 0; row < count; row++) {
      ends[row] = startOf(row);
    }
    return count;
  }

  int startOf(int row) {
    return row * width;
  }

  /** Adds the same text to the lanes of these rows. */
  void putInEach(Text constant, int[] rows, int rowCount) {
    int length = constant.size;
    long word = Memory.getLong(constant.bytes, 0);
    for (int i = 0; i < rowCount && length > 0; i++) {
      int at = ends[rows[i]];
      if (length <= Long.BYTES && at <= text.bytes.length - 2 * Text.SLACK) {
        Memory.putLong(text.bytes, at, word);
      } else {
        text.putAt(at, constant.bytes, 0, length);
      }
      ends[rows[i]] = at + length;
    }
  }

  /** From now on, and for a while, rows come one at a time. */
  void widenFully() {
    wanted = ALL_LANES;
  }

  /** Lays the texts end to end, unless one has outgrown its lane. Later lanes suit these rows. */
  boolean tryJoin() {
    int longest = 0;
    for (int row = 0; row < count; row++) {
      longest = Math.max(longest, ends[row] - startOf(row));
    }
    wanted =
        Math.min(ALL_LANES, Math.max(wanted - wanted / 16, longest + longest / 4 + Text.SLACK));
    if (count > 1 && longest > width - Text.SLACK) {
      return false;
    }
    for (int row = 1; row < count; row++) {
      int length = ends[row] - startOf(row);
      System.arraycopy(text.bytes, startOf(row), text.bytes, ends[row - 1], length);
      ends[row] = ends[row - 1] + length;
    }
    return true;
  }
}
