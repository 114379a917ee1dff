package io.rowview.engine.shuffle;

import io.rowview.engine.column.RawArrays;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.RecordBinaryComparator;
import org.apache.spark.unsafe.Platform;

/**
 * Sorts rows whose hashes begin alike, by their hash and then by their bytes. It keeps each
 * distinct row once, in a hash table whose slots are in the order of the hashes. So a walk over
 * that table meets the rows nearly sorted.
 */
final class HashBucket {
  /** The bits of a hash that all its rows share. */
  static final int SHARED_BITS = 8;

  /** What a distinct row takes in the arrays, at their emptiest. */
  static final int BYTES_PER_ROW = 64;

  private static final int FIRST_BITS = 4;

  private final RecordBinaryComparator comparator = new RecordBinaryComparator();
  private final UnsafeRow row;
  private byte[] bytes = {};

  /** Where each distinct row begins; then where a further one would. */
  private int[] starts = {0};

  private int[] hashes = {};
  private int[] repeats = {};
  private int count;

  /**
   * A row's number plus one, or 0. A search never wraps, since the second half is nobody's home.
   */
  private int[] slots = new int[2 << FIRST_BITS];

  private int bits = FIRST_BITS;

  /** Once the rows are sorted, the slots list them, and this many have been handed on; else -1. */
  private int drained = -1;

  HashBucket(int fields) {
    this.row = new UnsafeRow(fields);
  }

  /** No row may be added while the bucket is being drained. */
  void add(UnsafeRow added, int hash) {
    int slot = homeOf(hash);
    for (; slots[slot] != 0; slot++) {
      int known = slots[slot] - 1;
      if (hashes[known] == hash && rowAt(known).equals(added)) {
        repeats[known]++;
        return;
      }
    }
    append(added, hash, starts[count] + added.getSizeInBytes());
    slots[slot] = count;
    if (count > 1 << (bits - 1)) {
      grow();
    }
  }

  /** Hands on the rows that come before this one, and returns whether any are left. */
  boolean drainBefore(UnsafeRow bound, int hash, Consumer<UnsafeRow> consumer) {
    sort();
    while (drained < count && compare(slots[drained], bound, hash) < 0) {
      handOnNext(consumer);
    }
    return drained < count;
  }

  /** Hands on every row that is left, and is then empty. */
  void drain(Consumer<UnsafeRow> consumer) {
    sort();
    while (drained < count) {
      handOnNext(consumer);
    }
    if (count > 0) {
      Arrays.fill(slots, 0);
    }
    count = 0;
    drained = -1;
  }

  private void handOnNext(Consumer<UnsafeRow> consumer) {
    int next = slots[drained++];
    for (int left = repeats[next]; left > 0; left--) {
      consumer.accept(rowAt(next));
    }
  }

  private void sort() {
    if (drained >= 0) {
      return;
    }
    drained = 0;
    for (int slot = 0, sorted = 0; sorted < count; slot++) {
      int next = slots[slot] - 1;
      if (next >= 0) {
        int at = sorted++;
        for (; at > 0 && isAfter(slots[at - 1], next); at--) {
          slots[at] = slots[at - 1];
        }
        slots[at] = next;
      }
    }
  }

  private void append(UnsafeRow added, int hash, int end) {
    if (count == hashes.length) {
      hashes = RawArrays.atLeast(hashes, count + 1);
      repeats = Arrays.copyOf(repeats, hashes.length);
      starts = Arrays.copyOf(starts, hashes.length + 1);
    }
    if (end > bytes.length) {
      bytes = RawArrays.atLeast(bytes, end);
    }
    added.writeToMemory(bytes, (long) Platform.BYTE_ARRAY_OFFSET + starts[count]);
    hashes[count] = hash;
    repeats[count] = 1;
    starts[++count] = end;
  }

  private void grow() {
    slots = new int[2 << ++bits];
    for (int i = 0; i < count; i++) {
      int slot = homeOf(hashes[i]);
      while (slots[slot] != 0) {
        slot++;
      }
      slots[slot] = i + 1;
    }
  }

  private int homeOf(int hash) {
    return hash << SHARED_BITS >>> (Integer.SIZE - bits);
  }

  private boolean isAfter(int one, int other) {
    return hashes[one] >= hashes[other] && compare(one, rowAt(other), hashes[other]) > 0;
  }

  private int compare(int index, UnsafeRow other, int itsHash) {
    return hashes[index] != itsHash
        ? Integer.compare(hashes[index], itsHash)
        : comparator.compare(
            bytes,
            (long) Platform.BYTE_ARRAY_OFFSET + starts[index],
            sizeOf(index),
            other.getBaseObject(),
            other.getBaseOffset(),
            other.getSizeInBytes());
  }

  private UnsafeRow rowAt(int index) {
    row.pointTo(bytes, (long) Platform.BYTE_ARRAY_OFFSET + starts[index], sizeOf(index));
    return row;
  }

  private int sizeOf(int index) {
    return starts[index + 1] - starts[index];
  }
}
