package io.rowview.engine.format.text;

import io.rowview.engine.column.RawArrays;
import io.rowview.engine.memory.Budget;

/**
 * The texts of some rows, which grow side by side in one buffer, so that they can be filled a
 * column at a time. Each slot is as wide as recent rows needed, plus what its own row is guessed to
 * take beyond that. A text that outgrows its slot spoils the next, and the rows are then done
 * again. That is noticed only at the end, so no writer may take back more than {@link Text#SLACK}
 * allows for.
 */
final class RowSlots {
  static final int MOST = 256;

  private static final int ALL_SLOTS = 64 << 10;

  /** A single row may grow to this without the budget. */
  static final int LONGEST = 256 << 10;

  /** An odd number of cache lines keeps slots from competing for a place in the cache. */
  private static final int CACHE_LINE = 64;

  final Text text = new Text(LONGEST);

  /** Where each row's text ends. */
  final int[] ends = new int[MOST];

  /** Where each slot starts, and where the last one ends. */
  private final int[] starts = new int[MOST + 1];

  private final long[] extras = new long[MOST];
  private final long commonBytes;
  private final Budget budget;
  private int wanted = 4 * CACHE_LINE;
  private int count;
  private boolean hadLongRow;

  /** Any row is guessed to take up to these bytes besides its extras. */
  RowSlots(long commonBytes, Budget budget) {
    this.commonBytes = commonBytes;
    this.budget = budget.half();
  }

  /**
   * Empties the slots, and returns how many of the rows with these extras get one. That is 0 if the
   * first is too long for the budget.
   */
  int begin(long[] guessed, int from, int to) {
    if (!makeRoomFor(guessed[from])) {
      return 0;
    }
    int rows = Math.min(to - from, MOST);
    for (count = 0; count < rows; count++) {
      long extra = guessed[from + count];
      long width = (wanted + extra + extra / 8 + CACHE_LINE & -CACHE_LINE) | CACHE_LINE;
      if (count > 0 && starts[count] + width > ALL_SLOTS) {
        break;
      }
      extras[count] = extra;
      ends[count] = starts[count];
      starts[count + 1] = starts[count] + (int) Math.min(width, ALL_SLOTS);
    }
    text.size = 0;
    text.reserve(starts[count]);
    return count;
  }

  int startOf(int row) {
    return starts[row];
  }

  /** Gives back what long rows have taken, unless there has been one since the last call. */
  void shrinkIfIdle() {
    if (!hadLongRow) {
      text.limitTo(LONGEST);
      budget.tryHold(0);
    }
    hadLongRow = false;
  }

  /** Half as much again as the guess, so that hardly a row is given up when it is nearly done. */
  private boolean makeRoomFor(long extra) {
    long needed = commonBytes + extra + extra / 2;
    hadLongRow |= needed > LONGEST;
    if (needed <= text.limit()) {
      return true;
    }
    if (!budget.tryHold(needed)) {
      return false;
    }
    text.limitTo((int) needed);
    text.size = 0;
    text.reserve((int) extra);
    return true;
  }

  /** Adds the same text to the slots of these rows. */
  void putInEach(Text constant, int[] rows, int rowCount) {
    int length = constant.size;
    long word = RawArrays.getLong(constant.bytes, 0);
    for (int i = 0; i < rowCount && length > 0; i++) {
      int at = ends[rows[i]];
      if (length <= Long.BYTES && at <= text.bytes.length - 2 * Text.SLACK) {
        RawArrays.putLong(text.bytes, at, word);
      } else {
        text.putAt(at, constant.bytes, 0, length);
      }
      ends[rows[i]] = at + length;
    }
  }

  /** From now on, and for a while, rows come one at a time. */
  void widenFully() {
    wanted = ALL_SLOTS;
  }

  /** Lays the texts end to end, unless one has outgrown its slot. Later slots suit these rows. */
  boolean tryJoin() {
    long longest = 0;
    boolean fit = true;
    for (int row = 0; row < count; row++) {
      longest = Math.max(longest, ends[row] - starts[row] - extras[row]);
      fit &= ends[row] <= starts[row + 1] - Text.SLACK;
    }
    wanted =
        (int)
            Math.min(ALL_SLOTS, Math.max(wanted - wanted / 16, longest + longest / 4 + Text.SLACK));
    if (count > 1 && !fit) {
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
