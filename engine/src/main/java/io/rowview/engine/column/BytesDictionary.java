package io.rowview.engine.column;

import java.util.Arrays;

/**
 * Numbers distinct byte strings in order of first appearance. Entries lie end to end, each behind
 * its length as a little-endian int, which is also the layout of a Parquet dictionary page.
 */
public final class BytesDictionary {
  private static final int MIN_SLOTS = 64;
  private static final long GOLDEN = 0x9E3779B97F4A7C15L;
  private static final long MIXER = 0xC2B2AE3D27D4EB4FL;

  private byte[] bytes = new byte[64];
  private int byteCount;
  private int[] starts = new int[16];
  private int[] lengths = new int[16];
  private long[] heads = new long[16];

  /** Open addressing: a hash above an id plus one, or 0 for a free slot. */
  private long[] slots = new long[MIN_SLOTS];

  private int size;

  public int size() {
    return size;
  }

  /** The entries. This array and the next three are replaced as the dictionary grows. */
  public byte[] bytes() {
    return bytes;
  }

  public int[] starts() {
    return starts;
  }

  public int[] lengths() {
    return lengths;
  }

  /** Each entry's {@link RawArrays#head}. */
  public long[] heads() {
    return heads;
  }

  /** The size of all entries, with their lengths. */
  public int byteCount() {
    return byteCount;
  }

  public int idOf(byte[] source, int start, int length) {
    return idOf(source, start, length, true);
  }

  /** Returns -1 for a new value that may not be added. */
  public int idOf(byte[] source, int start, int length, boolean mayAdd) {
    long head = RawArrays.head(source, start, length);
    int hash = hash(head, source, start, length);
    long[] table = slots;
    int mask = table.length - 1;
    for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
      long entry = table[slot];
      if (entry == 0) {
        return mayAdd ? add(source, start, length, head, hash, slot) : -1;
      }
      int id = (int) entry - 1;
      if ((int) (entry >>> 32) == hash
          && heads[id] == head
          && lengths[id] == length
          && (length <= Long.BYTES || sameTail(starts[id], source, start, length))) {
        return id;
      }
    }
  }

  /** Takes time in proportion to the entries, however large the dictionary once was. */
  public void clear() {
    if (slots.length > MIN_SLOTS && slots.length > size * 64L) {
      slots = new long[MIN_SLOTS];
    } else if (size > 0) {
      Arrays.fill(slots, 0);
    }
    size = 0;
    byteCount = 0;
  }

  public long retainedBytes() {
    return bytes.length + starts.length * 16L + slots.length * 8L;
  }

  private boolean sameTail(int own, byte[] source, int start, int length) {
    int last = length - Long.BYTES;
    long difference =
        RawArrays.getLong(bytes, own + last) ^ RawArrays.getLong(source, start + last);
    for (int at = Long.BYTES; at < last; at += Long.BYTES) {
      difference |= RawArrays.getLong(bytes, own + at) ^ RawArrays.getLong(source, start + at);
    }
    return difference == 0;
  }

  private int add(byte[] source, int start, int length, long head, int hash, int slot) {
    if (size == starts.length) {
      starts = RawArrays.atLeast(starts, size + 1);
      lengths = RawArrays.atLeast(lengths, size + 1);
      heads = RawArrays.atLeast(heads, size + 1);
    }
    int at = byteCount + Integer.BYTES;
    byteCount = Math.addExact(at, length);
    bytes = RawArrays.atLeast(bytes, byteCount);
    RawArrays.putInt(bytes, at - Integer.BYTES, length);
    RawArrays.append(source, start, bytes, at, length);
    starts[size] = at;
    lengths[size] = length;
    heads[size] = head;
    slots[slot] = (long) hash << 32 | ++size;
    if (size > slots.length >> 2) {
      rehash();
    }
    return size - 1;
  }

  private void rehash() {
    long[] table = new long[slots.length * 2];
    int mask = table.length - 1;
    for (long entry : slots) {
      if (entry != 0) {
        int slot = (int) (entry >>> 32) & mask;
        while (table[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        table[slot] = entry;
      }
    }
    slots = table;
  }

  public static int hash(byte[] source, int start, int length) {
    return hash(RawArrays.head(source, start, length), source, start, length);
  }

  private static int hash(long head, byte[] source, int start, int length) {
    long hash = (head + length) * GOLDEN;
    if (length > Long.BYTES) {
      int last = length - Long.BYTES;
      for (int at = Long.BYTES; at < last; at += Long.BYTES) {
        hash = (Long.rotateLeft(hash, 29) ^ RawArrays.getLong(source, start + at)) * MIXER;
      }
      hash = (Long.rotateLeft(hash, 29) ^ RawArrays.getLong(source, start + last)) * MIXER;
    }
    return (int) (((hash ^ (hash >>> 32)) * GOLDEN) >>> 32);
  }
}
