package io.rowview.engine.decode;

import io.rowview.engine.column.RawArrays;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The positions in a vector that take a value, in rising order. They are looked for only in
 * stretches of the entries, between which lie long runs of nulls.
 */
final class ValuePositions {
  private static final int[] NONE = {};

  /** A shorter run of nulls costs less to go through than to step over. */
  private static final int LONG_RUN = 32;

  final int first;
  int count;
  private final int entries;
  private final int[] levels;
  private final int from;
  private final int present;
  private final Buffer buffer;

  /** The first entry of each stretch, and the one after its last. */
  private int[] bounds = NONE;

  private int boundCount;

  private ValuePositions(
      int first, int entries, int[] levels, int from, int present, Buffer buffer) {
    this.first = first;
    this.entries = entries;
    this.levels = levels;
    this.from = from;
    this.present = present;
    this.buffer = buffer;
  }

  static ValuePositions adjacent(int first, int count, Buffer buffer) {
    ValuePositions places = new ValuePositions(first, count, NONE, 0, 0, buffer);
    places.count = count;
    return places;
  }

  /**
   * Reads the levels of some entries, and gives the places, from {@code first} on, of those that
   * have this level. Nothing if the runs are not sound.
   */
  static @Nullable ValuePositions atLevel(
      int level, Runs runs, int[] levels, int from, int entries, int first, Buffer buffer) {
    ValuePositions places = new ValuePositions(first, entries, levels, from, level, buffer);
    int start = 0;
    for (int at = 0; at < entries; ) {
      if (!runs.hasNumbers()) {
        return null;
      }
      int part = Math.min(runs.left, entries - at);
      if (part >= LONG_RUN && !runs.packed && runs.repeated != level) {
        places.addStretch(start, at);
        start = at + part;
      }
      runs.take(levels, from + at, part);
      at += part;
    }
    places.addStretch(start, entries);
    return places;
  }

  private void addStretch(int start, int end) {
    bounds = RawArrays.atLeast(bounds, boundCount + 2);
    bounds[boundCount++] = start;
    bounds[boundCount++] = end;
    int found = 0;
    for (int i = from + start; i < from + end; i++) {
      found += isEqual(levels[i], present);
    }
    count += found;
  }

  /** Sets the flags of the entries that take no value. */
  void markNulls(byte[] flags) {
    for (int bound = 0, done = 0; bound < boundCount; bound += 2) {
      Arrays.fill(flags, first + done, first + bounds[bound], (byte) 1);
      done = bounds[bound + 1];
      for (int i = bounds[bound]; i < done; i++) {
        flags[first + i] |= (byte) (-(levels[from + i] ^ present) >>> 31);
      }
    }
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
      for (int bound = 0, found = 0; bound < boundCount; bound += 2) {
        for (int i = bounds[bound], end = bounds[bound + 1]; i < end; i++) {
          positions[found] = first + i;
          found += isEqual(levels[from + i], present);
        }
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
    for (int bound = 0, next = 0; bound < boundCount; bound += 2) {
      for (int i = bounds[bound], end = bounds[bound + 1]; i < end; i++) {
        int takes = isEqual(levels[from + i], present);
        target[first + i] ^= (target[first + i] ^ values[next]) & -takes;
        next += takes;
      }
    }
  }

  /** 1 or 0, without a branch. Levels are not negative. */
  private static int isEqual(int level, int other) {
    return ((level ^ other) - 1) >>> 31;
  }
}
