package io.rowview.engine.format.avro;

import io.rowview.engine.column.RawArrays;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The order in which a {@code HashMap}, made for a known number of strings, gives them back. Spark
 * copies each map into one, and so that is the order of the entries in the file.
 *
 * <p>The entries come bucket by bucket, and within a bucket as they were put. That ends where a
 * bucket becomes a tree, which takes nine entries.
 */
final class HashMapOrder {
  /** An entry is a long: its bucket, then its index in 16 bits, and then its hash in 32. */
  private static final int BUCKET_SHIFT = 48;

  private static final int MOST_ENTRIES = 1024;

  /** The table may double once while it fills, so two buckets may have been one. */
  private static final int MOST_IN_A_BUCKET = 4;

  /** The JDK has no fingerprint, and does not promise this order. */
  private static final boolean IS_AS_IMITATED =
      IntStream.range(1, 18).allMatch(HashMapOrder::agrees);

  private long[] entries = {};

  static boolean serves(int count) {
    return IS_AS_IMITATED && count <= MOST_ENTRIES;
  }

  /** Takes the {@code hashCode} of the key that is put as the one with this index. */
  void put(int index, int hash) {
    entries = RawArrays.atLeast(entries, index + 1);
    entries[index] = (long) index << Integer.SIZE | Integer.toUnsignedLong(hash);
  }

  /** Returns false if keys may be equal, or a bucket may be a tree. */
  boolean trySort(int count) {
    int table = count == 1 ? 1 : Integer.highestOneBit(count - 1) << 1;
    int mask = (count > table * 3 / 4 ? 2 * table : table) - 1;
    for (int i = 0; i < count; i++) {
      int hash = (int) entries[i];
      entries[i] |= (long) ((hash ^ hash >>> 16) & mask) << BUCKET_SHIFT;
    }
    Arrays.sort(entries, 0, count);
    for (int i = 1; i < count; i++) {
      for (int j = i - 1; j >= 0 && (entries[i] ^ entries[j]) >>> BUCKET_SHIFT == 0; j--) {
        if ((int) entries[i] == (int) entries[j] || i - j == MOST_IN_A_BUCKET) {
          return false;
        }
      }
    }
    return true;
  }

  /** The index of the key that comes back in this place. */
  int indexAt(int place) {
    return (int) (entries[place] >>> Integer.SIZE) & 0xFFFF;
  }

  private static boolean agrees(int count) {
    HashMapOrder order = new HashMapOrder();
    Map<String, Integer> map = new HashMap<>(count);
    for (int i = 0; i < count; i++) {
      String key = Integer.toString(i * 7_654_321);
      map.put(key, i);
      order.put(i, key.hashCode());
    }
    return order.trySort(count)
        && IntStream.range(0, count)
            .mapToObj(order::indexAt)
            .toList()
            .equals(List.copyOf(map.values()));
  }
}
