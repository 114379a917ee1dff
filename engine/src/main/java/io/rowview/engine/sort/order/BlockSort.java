package io.rowview.engine.sort.order;

import io.rowview.engine.column.Column;
import java.util.ArrayDeque;
import java.util.Deque;

/** Orders the row numbers of columns: all by a first word, then each set of ties by its next. */
public final class BlockSort {
  /** So few rows are compared whole. */
  private static final int FEW = 6;

  /** The depth of the word that sets nulls apart. */
  private static final int NULLS = -1;

  /** Rows that agree in all words before this one. */
  private record Ties(int from, int to, int key, int depth) {}

  private final RowOrder order;
  private final WordSort sort = new WordSort();

  /** Long strings can tie in more words than a thread's stack has room for calls. */
  private final Deque<Ties> pending = new ArrayDeque<>();

  public BlockSort(RowOrder order) {
    this.order = order;
  }

  /** Returns rows 0 up to {@code count} in order, in an array that the next call overwrites. */
  public int[] sort(Column[] columns, int count) {
    sort.reserve(count);
    for (int row = 0; row < count; row++) {
      sort.rows[row] = row;
    }
    settle(columns, 0, count, 0, NULLS);
    while (!pending.isEmpty()) {
      split(columns, pending.pop());
    }
    return sort.rows;
  }

  private void settle(Column[] columns, int from, int to, int key, int depth) {
    if (to - from > FEW) {
      boolean skipsNulls = depth == NULLS && !columns[order.keys[key].ordinal()].hasNulls;
      pending.push(new Ties(from, to, key, skipsNulls ? 0 : depth));
      return;
    }
    int[] rows = sort.rows;
    for (int i = from + 1; i < to; i++) {
      int row = rows[i];
      int at = i;
      for (; at > from && order.compare(columns, rows[at - 1], columns, row, key) > 0; at--) {
        rows[at] = rows[at - 1];
      }
      rows[at] = row;
    }
  }

  private void split(Column[] columns, Ties ties) {
    OrderKey key = order.keys[ties.key];
    Column column = columns[key.ordinal()];
    long[] words = sort.words;
    int[] rows = sort.rows;
    int depth = ties.depth;
    CutKey cut = key.cut();
    for (int i = ties.from; cut != null && depth == CutKey.WORDS && i < ties.to; i++) {
      cut.complete(columns, rows[i]);
    }
    for (int i = ties.from; i < ties.to; i++) {
      words[i] = depth == NULLS ? key.nullWord(column, rows[i]) : key.word(column, rows[i], depth);
    }
    sort.sort(ties.from, ties.to);
    for (int start = ties.from, i = start + 1; i <= ties.to; i++) {
      if (i < ties.to && words[i] == words[start]) {
        continue;
      }
      if (i - start > 1) {
        boolean goesOn =
            depth == NULLS ? !column.isNull(rows[start]) : key.goesOnAfter(words[start], depth);
        settle(columns, start, i, goesOn ? ties.key : ties.key + 1, goesOn ? depth + 1 : NULLS);
      }
      start = i;
    }
  }
}
