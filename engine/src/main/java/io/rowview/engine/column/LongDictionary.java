package io.rowview.engine.column;

import java.util.Arrays;

/** Numbers distinct longs in order of first appearance. */
public final class LongDictionary {
  private static final int MIN_SLOTS = 64;
  private static final long GOLDEN = 0x9E3779B97F4A7C15L;

  private long[] keys = new long[16];

  /** Open addressing: an id plus one, or 0 for a free slot. At most a quarter are taken. */
  private int[] slots = new int[MIN_SLOTS];

  /** False while the keys have come in ascending order, which shows a new one without a search. */
  private boolean usesSlots;

  private int size;

  public int size() {
    return size;
  }

  /** The keys by id. The array is replaced as the dictionary grows. */
  public long[] keys() {
    return keys;
  }

  public int idOf(long key) {
    useSlots();
    return search(key);
  }

  /** Stores the ids of some keys from {@code at} on. */
  public void idsOf(long[] values, int from, int to, int[] ids, int at) {
    int done = usesSlots ? from : numberAscending(values, from, to, ids, at - from);
    if (done < to) {
      useSlots();
    }
    for (int i = done; i < to; i++) {
      ids[at + i - from] = search(values[i]);
    }
  }

  /** Takes time in proportion to the entries, however large the dictionary once was. */
  public void clear() {
    if (usesSlots && slots.length > size * 64L) {
      slots = new int[MIN_SLOTS];
    } else if (usesSlots) {
      Arrays.fill(slots, 0);
    }
    usesSlots = false;
    size = 0;
  }

  public long retainedBytes() {
    return keys.length * 8L + slots.length * 4L;
  }

  /** Returns the position of the first value that is below the one before it, or {@code to}. */
  private int numberAscending(long[] values, int from, int to, int[] ids, int shift) {
    if (size == 0 && from < to) {
      keys[size++] = values[from];
    }
    long[] sorted = keys;
    int id = size - 1;
    int i = from;
    for (long last = sorted[Math.max(0, id)]; i < to && values[i] >= last; i++) {
      // Repeats come at random, so a branch on them would often be lost.
      long difference = values[i] ^ last;
      id += (int) ((difference | -difference) >>> 63);
      last = values[i];
      sorted = RawArrays.atLeast(sorted, id + 1);
      sorted[id] = last;
      ids[i + shift] = id;
    }
    keys = sorted;
    size = id + 1;
    return i;
  }

  private void useSlots() {
    if (!usesSlots) {
      usesSlots = true;
      enterKeys(size > slots.length >> 2 ? new int[8 * Integer.highestOneBit(size - 1)] : slots);
    }
  }

  private int search(long key) {
    int[] table = slots;
    int mask = table.length - 1;
    for (int slot = hash(key) & mask; ; slot = (slot + 1) & mask) {
      int id = table[slot] - 1;
      if (id < 0) {
        return add(key, slot);
      }
      if (keys[id] == key) {
        return id;
      }
    }
  }

  private int add(long key, int slot) {
    keys = RawArrays.atLeast(keys, size + 1);
    keys[size] = key;
    slots[slot] = ++size;
    if (size > slots.length >> 2) {
      enterKeys(new int[slots.length * 2]);
    }
    return size - 1;
  }

  private void enterKeys(int[] table) {
    int mask = table.length - 1;
    for (int id = 0; id < size; id++) {
      int slot = hash(keys[id]) & mask;
      while (table[slot] != 0) {
        slot = (slot + 1) & mask;
      }
      table[slot] = id + 1;
    }
    slots = table;
  }

  public static int hash(long key) {
    return (int) (((key ^ (key >>> 32)) * GOLDEN) >>> 32);
  }
}
