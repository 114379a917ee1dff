package io.rowview.engine.pointer;

import org.apache.spark.unsafe.array.LongArray;
import org.apache.spark.util.collection.Sorter;
import org.apache.spark.util.collection.unsafe.sort.PrefixComparators.RadixSortSupport;
import org.apache.spark.util.collection.unsafe.sort.RadixSort;
import org.apache.spark.util.collection.unsafe.sort.RecordPointerAndKeyPrefix;

/**
 * Gives the order of Spark's TimSort, which is stable, with far fewer comparisons. The entries are
 * sorted by their prefixes by radix, and rows are compared only where those tie.
 *
 * <p>For TimSort, Spark leaves room for half as many entries again, and a radix sort needs as many
 * as it sorts. So each half is sorted by itself, and the two are merged.
 */
public final class PointerSort {
  /** TimSort has little to do for few entries, or to merge a few ascending runs of them. */
  private static final int FEWEST_ENTRIES = 1024;

  private static final int FEWEST_RUNS = 32;
  private static final int MOST_INSERTED = 16;

  /** Is told of the entries whose rows are about to be compared. */
  @FunctionalInterface
  public interface KeyReader {
    void atKeys(LongArray entries, int from, int to);
  }

  private final KeyReader keys;
  private final Pointers entries;
  private final RadixSortSupport prefixes;
  private final Sorter<RecordPointerAndKeyPrefix, LongArray> stock;

  /** With these bits flipped, prefixes ascend as signed numbers. */
  private final long flipped;

  public PointerSort(
      Pointers entries,
      RadixSortSupport prefixes,
      Sorter<RecordPointerAndKeyPrefix, LongArray> stock,
      KeyReader keys) {
    this.keys = keys;
    this.entries = entries;
    this.prefixes = prefixes;
    this.stock = stock;
    this.flipped =
        (prefixes.sortSigned() ? 0 : Long.MIN_VALUE) ^ (prefixes.sortDescending() ? -1 : 0);
  }

  public boolean beatsTimSort() {
    int count = entries.count();
    int runs = runs();
    return count >= FEWEST_ENTRIES
        && (runs == 1 || (runs == FEWEST_RUNS && 2L * (count + count / 2) <= entries.array.size()));
  }

  public void sort() {
    int count = entries.count();
    if (runs() > 1) {
      sortPrefixes(count);
    }
    for (int from = 0, to = 1, read = 0; from < count; from = to++) {
      while (to < count && entries.prefix(to) == entries.prefix(from)) {
        to++;
      }
      if (to - from > 1 && to > read) {
        read = Math.min(count, from + LookAhead.ROWS);
        keys.atKeys(entries.array, from, read);
      }
      sortTies(from, to);
    }
  }

  /** How many ascending runs the prefixes come in, up to {@link #FEWEST_RUNS}. */
  private int runs() {
    int runs = 1;
    for (int i = 1; i < entries.count() && runs < FEWEST_RUNS; i++) {
      runs += rank(i) < rank(i - 1) ? 1 : 0;
    }
    return runs;
  }

  private void sortPrefixes(int count) {
    long lastPointer = entries.pointer(count - 1);
    long lastPrefix = entries.prefix(count - 1);
    sortHalves(count / 2);
    if (count % 2 == 1) {
      insertLast(lastPointer, lastPrefix);
    }
  }

  /** Only the second half has the free room behind it, so the two change places. */
  private void sortHalves(int half) {
    sortSecondHalf(half, half);
    for (int i = 0; i < half; i++) {
      entries.swap(i, half + i);
    }
    sortSecondHalf(half, 2 * half);
    int later = half - 1;
    int earlier = 3 * half - 1;
    for (int to = 2 * half - 1; earlier >= 2 * half; to--) {
      int from = later >= 0 && rank(later) >= rank(earlier) ? later-- : earlier--;
      entries.set(to, entries.pointer(from), entries.prefix(from));
    }
  }

  private void sortSecondHalf(int half, int to) {
    int sortedAt =
        RadixSort.sortKeyPrefixArray(
                entries.array,
                2L * half,
                half,
                0,
                Long.BYTES - 1,
                prefixes.sortDescending(),
                prefixes.sortSigned())
            / 2;
    if (sortedAt != to) {
      entries.copy(sortedAt, to, half);
    }
  }

  private void insertLast(long pointer, long prefix) {
    int last = entries.count() - 1;
    int place = last;
    while (place > 0 && rank(place - 1) > (prefix ^ flipped)) {
      place--;
    }
    entries.copy(place, place + 1, last - place);
    entries.set(place, pointer, prefix);
  }

  private void sortTies(int from, int to) {
    if (to - from > MOST_INSERTED) {
      stock.sort(entries.array, from, to, entries.order);
      return;
    }
    for (int next = from + 1; next < to; next++) {
      for (int at = next; at > from && entries.compare(at, at - 1) < 0; at--) {
        entries.swap(at, at - 1);
      }
    }
  }

  private long rank(int entry) {
    return entries.prefix(entry) ^ flipped;
  }
}
