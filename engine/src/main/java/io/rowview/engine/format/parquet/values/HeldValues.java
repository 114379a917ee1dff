package io.rowview.engine.format.parquet.values;

import io.rowview.engine.column.BytesDictionary;
import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.LongDictionary;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;

/**
 * Values that have been kept out of a dictionary, in the hope of proving that it would not pay. A
 * table of mostly distinct values misses the cache at each one, and a bitmap of hashes does not.
 */
final class HeldValues {
  /** With 16 bits for each value, collisions hide about one distinct value in thirty. */
  private static final int VALUES_PER_WORD = 4;

  Column column;
  private final Budget budget;

  private final boolean strings;
  private final int entryBytes;

  /** An entry of the dictionary takes {@code entryBytes}, and a string's length on top. */
  HeldValues(Shape shape, int entryBytes, Budget budget) {
    this.budget = budget.part();
    this.column = new Column(shape);
    this.strings = shape.kind() == Kind.BYTES;
    this.entryBytes = entryBytes;
  }

  /** Adds all these values, or none if the budget has no room for them. */
  boolean tryAdd(Column source, int from, int to) {
    long bytes = column.byteCount + (Long.BYTES + 1L) * (column.size + to - from);
    for (int i = from; strings && i < to; i++) {
      bytes += source.lengths[i];
    }
    boolean fits = budget.tryHold(Math.max(column.retainedBytes(), bytes + bytes / 4));
    if (fits) {
      add(source, from, to);
    }
    return fits;
  }

  void clear() {
    column.clear();
    if (!budget.mayKeep(column.retainedBytes())) {
      column = new Column(column.shape);
    }
  }

  private void add(Column source, int from, int to) {
    int first = column.size;
    column.size += to - from;
    column.reserve(column.size);
    if (!strings) {
      System.arraycopy(source.values, from, column.values, first, to - from);
      return;
    }
    for (int i = from, at = first; i < to; i++, at++) {
      int length = source.lengths[i];
      int start = column.claimBytes(length);
      RawArrays.append(source.bytes, source.starts[i], column.bytes, start, length);
      column.starts[at] = start;
      column.lengths[at] = length;
    }
  }

  /**
   * No more than a dictionary of these values and a page of their ids would take. Values with
   * different hashes differ, and each distinct id is written at least once, at its full width.
   */
  long leastEncodedBytes() {
    long[] seen = new long[2 * Integer.highestOneBit(column.size / VALUES_PER_WORD + 1)];
    long distinct = 0;
    long stringBytes = 0;
    for (int i = 0; i < column.size; i++) {
      int length = strings ? column.lengths[i] : 0;
      int hash =
          strings
              ? BytesDictionary.hash(column.bytes, column.starts[i], length)
              : LongDictionary.hash(column.values[i]);
      int word = hash >>> 6 & (seen.length - 1);
      long fresh = ~seen[word] >>> hash & 1;
      seen[word] |= 1L << hash;
      distinct += fresh;
      stringBytes += fresh * length;
    }
    int idBits = Long.SIZE - Long.numberOfLeadingZeros(distinct - 1);
    return distinct * entryBytes + stringBytes + distinct * idBits / Byte.SIZE;
  }
}
