package io.rowview.engine.decode;

/** The positions in a vector that take a value, in rising order. */
final class Places {
  private static final int[] NO_LEVELS = {};

  final int first;
  final int count;
  private final int entries;
  private final int[] levels;
  private final int from;
  private final int present;
  private final Buffer buffer;

  private Places(
      int first, int count, int entries, int[] levels, int from, int present, Buffer buffer) {
    this.first = first;
    this.count = count;
    this.entries = entries;
    this.levels = levels;
    this.from = from;
    this.present = present;
    this.buffer = buffer;
  }

  static Places adjacent(int first, int count, Buffer buffer) {
    return new Places(first, count, count, NO_LEVELS, 0, 0, buffer);
  }

  /** Those of some entries, from {@code first} on, that have this level. */
  static Places atLevel(int level, int[] levels, int from, int entries, int first, Buffer buffer) {
    int count = 0;
    for (int i = from; i < from + entries; i++) {
      count += isEqual(levels[i], level);
    }
    return new Places(first, count, entries, levels, from, level, buffer);
  }

  boolean areAdjacent() {
    return count == entries;
  }

  int[] positions() {
    int[] positions = buffer.ints(entries);
    if (areAdjacent()) {
      for (int i = 0; i < count; i++) {
        positions[i] = first + i;
      }
    } else {
      for (int i = 0, found = 0; i < entries; i++) {
        positions[found] = first + i;
        found += isEqual(levels[from + i], present);
      }
    }
    return positions;
  }

  /** Stores one value in each place. The array of values must have room for one more. */
  void spread(int[] values, int[] target) {
    if (areAdjacent()) {
      System.arraycopy(values, 0, target, first, count);
      return;
    }
    for (int i = 0, next = 0; i < entries; i++) {
      int takes = isEqual(levels[from + i], present);
      target[first + i] ^= (target[first + i] ^ values[next]) & -takes;
      next += takes;
    }
  }

  /** 1 or 0, without a branch. Levels are not negative. */
  private static int isEqual(int level, int other) {
    return ((level ^ other) - 1) >>> 31;
  }
}
