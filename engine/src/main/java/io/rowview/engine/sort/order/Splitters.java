package io.rowview.engine.sort.order;

import io.rowview.engine.column.Column;
import java.util.Arrays;

/** Rows of a sample that cut the order into ranges of about equal numbers of rows. */
public final class Splitters {
  private final RowOrder order;
  private final Column[] sample;

  /** The first row of each range but the first. */
  private final int[] rows;

  /** Their rough words, filled up to a power of two. */
  private final long[] words;

  /** With no more ranges than rows in the sample, each range has at least one of those. */
  Splitters(RowOrder order, Column[] sample, int sampleRows, int ranges) {
    this.order = order;
    this.sample = sample;
    this.rows = new int[ranges - 1];
    this.words = new long[Integer.highestOneBit(ranges) << 1];
    Arrays.fill(words, Long.MAX_VALUE);
    int[] sorted = new BlockSort(order).sort(sample, sampleRows);
    OrderKey first = order.keys[0];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = sorted[(int) ((i + 1L) * sampleRows / ranges)];
      words[i] = first.roughWord(sample[first.ordinal()], rows[i]);
    }
  }

  public int ranges() {
    return rows.length + 1;
  }

  /** Stores the range of each row, from 0 on. */
  public void rangesOf(Column[] columns, int from, int to, int[] ranges) {
    OrderKey first = order.keys[0];
    Column column = columns[first.ordinal()];
    for (int row = from; row < to; row++) {
      long word = first.roughWord(column, row);
      int below = countBelow(word);
      ranges[row - from] = words[below] == word ? amongEqual(columns, row, word, below) : below;
    }
  }

  /** Without a branch on the words, which the processor could not foresee. */
  private int countBelow(long word) {
    int count = 0;
    for (int step = words.length >> 1; step > 0; step >>= 1) {
      long splitter = words[count + step - 1];
      long difference = splitter - word;
      count += step & (int) ((difference ^ ((splitter ^ word) & (difference ^ splitter))) >> 63);
    }
    return count;
  }

  private int amongEqual(Column[] columns, int row, long word, int below) {
    int low = below;
    int high = word == Long.MAX_VALUE ? rows.length : countBelow(word + 1);
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (order.compare(sample, rows[middle], columns, row, 0) <= 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    order.cutAgain(columns, row, row + 1);
    return low;
  }
}
