package io.rowview.engine.decode;

/** The positions in a vector that take a value, in rising order. */
final class Places {
  final int first;
  final int count;
  private final Buffer buffer;
  private final boolean adjacent;

  private Places(int first, int count, Buffer buffer, boolean adjacent) {
    this.first = first;
    this.count = count;
    this.buffer = buffer;
    this.adjacent = adjacent;
  }

  static Places adjacent(int first, int count, Buffer buffer) {
    return new Places(first, count, buffer, true);
  }

  /** Those of some entries, from {@code first} on, that have this level. */
  static Places atLevel(int level, int[] levels, int from, int entries, int first, Buffer buffer) {
    int[] positions = buffer.ints(entries);
    int count = 0;
    for (int i = 0; i < entries; i++) {
      positions[count] = first + i;
      count += ((levels[from + i] ^ level) - 1) >>> 31;
    }
    return new Places(first, count, buffer, count == entries);
  }

  boolean areAdjacent() {
    return adjacent;
  }

  int[] positions() {
    int[] positions = buffer.ints(count);
    for (int i = 0; adjacent && i < count; i++) {
      positions[i] = first + i;
    }
    return positions;
  }
}
