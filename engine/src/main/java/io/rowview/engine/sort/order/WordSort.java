package io.rowview.engine.sort.order;

import io.rowview.engine.column.RawArrays;
import java.util.Arrays;

/** A stable radix sort of row numbers by a word each, from the highest bit in which they differ. */
final class WordSort {
  private static final int FEW = 24;
  private static final int MOST_DIGIT_BITS = 12;

  long[] words = {};
  int[] rows = {};

  private final int[] cursors = new int[1 << MOST_DIGIT_BITS];
  private long[] movedWords = {};
  private int[] movedRows = {};

  void reserve(int count) {
    words = RawArrays.atLeast(words, count);
    rows = RawArrays.atLeast(rows, count);
    movedWords = RawArrays.atLeast(movedWords, count);
    movedRows = RawArrays.atLeast(movedRows, count);
  }

  void sort(int from, int to) {
    if (to - from <= FEW) {
      insertEach(from, to);
      return;
    }
    long least = words[from];
    long greatest = least;
    boolean sorted = true;
    for (int i = from + 1; i < to; i++) {
      sorted &= words[i] >= greatest;
      least = Math.min(least, words[i]);
      greatest = Math.max(greatest, words[i]);
    }
    if (sorted) {
      return;
    }
    int digitBits = Math.min(MOST_DIGIT_BITS, 32 - Integer.numberOfLeadingZeros(to - from));
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(greatest - least) - digitBits);
    deal(from, to, least, shift, (int) ((greatest - least) >>> shift) + 1);
    for (int start = from, i = from + 1; shift > 0 && i <= to; i++) {
      if (i == to || (words[i] - least) >>> shift != (words[start] - least) >>> shift) {
        if (i - start > 1) {
          sort(start, i);
        }
        start = i;
      }
    }
  }

  private void deal(int from, int to, long least, int shift, int digits) {
    Arrays.fill(cursors, 0, digits, 0);
    for (int i = from; i < to; i++) {
      cursors[(int) ((words[i] - least) >>> shift)]++;
    }
    for (int digit = 0, start = from; digit < digits; digit++) {
      int count = cursors[digit];
      cursors[digit] = start;
      start += count;
    }
    for (int i = from; i < to; i++) {
      int at = cursors[(int) ((words[i] - least) >>> shift)]++;
      movedWords[at] = words[i];
      movedRows[at] = rows[i];
    }
    System.arraycopy(movedWords, from, words, from, to - from);
    System.arraycopy(movedRows, from, rows, from, to - from);
  }

  private void insertEach(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long word = words[i];
      int row = rows[i];
      int at = i;
      for (; at > from && words[at - 1] > word; at--) {
        words[at] = words[at - 1];
        rows[at] = rows[at - 1];
      }
      words[at] = word;
      rows[at] = row;
    }
  }
}
