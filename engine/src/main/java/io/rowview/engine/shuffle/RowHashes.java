package io.rowview.engine.shuffle;

import io.rowview.engine.column.RawArrays;

/**
 * The hash codes of a block's unsafe rows, which are Murmur3's. Each step of one hash waits for the
 * step before it, so three rows at once take little longer than one.
 */
final class RowHashes {
  private static final int SEED = 42;
  private static final int AT_ONCE = 3;

  private RowHashes() {}

  static void fill(RowBlock rows, int[] hashes) {
    byte[] bytes = rows.bytes;
    int[] starts = rows.starts;
    int i = 0;
    for (; i + AT_ONCE <= rows.count(); i += AT_ONCE) {
      int shared = Math.min(rows.sizeOf(i), Math.min(rows.sizeOf(i + 1), rows.sizeOf(i + 2)));
      int first = SEED;
      int second = SEED;
      int third = SEED;
      for (int at = 0; at < shared; at += Long.BYTES) {
        first = mix(first, RawArrays.getLong(bytes, starts[i] + at));
        second = mix(second, RawArrays.getLong(bytes, starts[i + 1] + at));
        third = mix(third, RawArrays.getLong(bytes, starts[i + 2] + at));
      }
      hashes[i] = finish(first, rows, i, shared);
      hashes[i + 1] = finish(second, rows, i + 1, shared);
      hashes[i + 2] = finish(third, rows, i + 2, shared);
    }
    for (; i < rows.count(); i++) {
      hashes[i] = finish(SEED, rows, i, 0);
    }
  }

  private static int finish(int begun, RowBlock rows, int index, int done) {
    int size = rows.sizeOf(index);
    int hash = begun;
    for (int at = done; at < size; at += Long.BYTES) {
      hash = mix(hash, RawArrays.getLong(rows.bytes, rows.starts[index] + at));
    }
    hash ^= size;
    hash = (hash ^ hash >>> 16) * 0x85EBCA6B;
    hash = (hash ^ hash >>> 13) * 0xC2B2AE35;
    return hash ^ hash >>> 16;
  }

  private static int mix(int hash, long word) {
    return mixHalf(mixHalf(hash, (int) word), (int) (word >>> Integer.SIZE));
  }

  private static int mixHalf(int hash, int half) {
    int scrambled = Integer.rotateLeft(half * 0xCC9E2D51, 15) * 0x1B873593;
    return Integer.rotateLeft(hash ^ scrambled, 13) * 5 + 0xE6546B64;
  }
}
