package io.rowview.engine.pointer;

import java.util.Comparator;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.array.LongArray;
import org.apache.spark.util.collection.unsafe.sort.RecordPointerAndKeyPrefix;

/**
 * The array of a sorter of Spark's. Each entry is two longs: where a row lies, and the prefix of
 * its first key.
 */
public final class Pointers {
  private static final long ENTRY_BYTES = 2 * Long.BYTES;

  final LongArray array;
  final Comparator<RecordPointerAndKeyPrefix> order;
  private final int count;
  private final RecordPointerAndKeyPrefix left = new RecordPointerAndKeyPrefix();
  private final RecordPointerAndKeyPrefix right = new RecordPointerAndKeyPrefix();

  /** Spark's order compares the prefixes, and where those tie the rows. */
  public Pointers(LongArray array, int count, Comparator<RecordPointerAndKeyPrefix> order) {
    this.array = array;
    this.count = count;
    this.order = order;
  }

  public int count() {
    return count;
  }

  public long pointer(int entry) {
    return array.get(2 * entry);
  }

  public long prefix(int entry) {
    return array.get(2 * entry + 1);
  }

  public int compare(int entry, int other) {
    left.recordPointer = pointer(entry);
    left.keyPrefix = prefix(entry);
    right.recordPointer = pointer(other);
    right.keyPrefix = prefix(other);
    return order.compare(left, right);
  }

  void set(int entry, long pointer, long prefix) {
    array.set(2 * entry, pointer);
    array.set(2 * entry + 1, prefix);
  }

  void swap(int entry, int other) {
    long pointer = pointer(entry);
    long prefix = prefix(entry);
    set(entry, pointer(other), prefix(other));
    set(other, pointer, prefix);
  }

  /** The two ranges may overlap. */
  void copy(int from, int to, int entries) {
    Object base = array.getBaseObject();
    long start = array.getBaseOffset();
    Platform.copyMemory(
        base, start + from * ENTRY_BYTES, base, start + to * ENTRY_BYTES, entries * ENTRY_BYTES);
  }
}
