package io.rowview.engine.column;

import java.util.Arrays;

/** Numbers distinct longs in order of first appearance. */
public final class LongDictionary {
  private static final int MIN_SLOTS = 64;
  private static final long GOLDEN = 0x9E3779B97F4A7C15L;

  private long[] keys = new long[16];

  /** Open addressing: an id plus one, or 0 for a free slot. At most a quarter are taken. */
  private int[] slots = new int[MIN_SLOTS];

  private int size;

  public int size() {
    return size;
  }

  /** The keys by id. The array is replaced as the dictionary grows. */
  public long[] keys() {
    return keys;
  }

  public int idOf(long key) {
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

  /** Stores the ids of some keys from {@code at} on. */
  public void idsOf(long[] values, int from, int to, int[] ids, int at) {
    for (int i = from; i < to; i++) {
      ids[at + i - from] = idOf(values[i]);
    }
  }

  /** Takes time in proportion to the entries, however large the dictionary once was. */
  public void clear() {
    if (slots.length > MIN_SLOTS && slots.length > size * 64L) {
      slots = new int[MIN_SLOTS];
    } else if (size > 0) {
      Arrays.fill(slots, 0);
    }
    size = 0;
  }

  public long retainedBytes() {
    return keys.length * 8L + slots.length * 4L;
  }

  private int add(long key, int slot) {
    keys = RawArrays.atLeast(keys, size + 1);
    keys[size] = key;
    slots[slot] = ++size;
    if (size > slots.length >> 2) {
      rehash();
    }
    return size - 1;
  }

  private void rehash() {
    int[] table = new int[slots.length * 2];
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
