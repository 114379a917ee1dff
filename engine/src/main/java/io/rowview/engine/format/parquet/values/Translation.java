package io.rowview.engine.format.parquet.values;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.memory.Budget;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The id in a chunk's dictionary of each id of a source's. Every open file has one for each column,
 * however few of the source's values it gets.
 */
final class Translation {
  /** This much is little beside what stock's writer holds for a column. */
  private static final int FREE_IDS = 256;

  private final Budget budget;
  private int[] ids = {};

  /** A file that gets no more rows must not keep a dictionary that its scan has left behind. */
  private WeakReference<Column> source = new WeakReference<>(null);

  Translation(Budget budget) {
    this.budget = budget.part();
  }

  /**
   * The table for this dictionary, with -1 for what is not known yet. Nothing if there is no room.
   */
  int @Nullable [] of(Column dictionary) {
    boolean same = source.get() == dictionary;
    if (same && dictionary.size <= ids.length) {
      return ids;
    }
    int length =
        dictionary.size <= ids.length ? ids.length : RawArrays.grown(ids.length, dictionary.size);
    if (!budget.tryHold(length <= FREE_IDS ? 0 : (long) Integer.BYTES * length)) {
      return null;
    }
    int known = same ? ids.length : 0;
    ids = RawArrays.atLeast(ids, dictionary.size);
    Arrays.fill(ids, known, ids.length, -1);
    source = new WeakReference<>(dictionary);
    return ids;
  }

  /** For when the chunk's dictionary has been emptied. */
  void clear() {
    source.clear();
    ids = new int[0];
    budget.tryHold(0);
  }
}
