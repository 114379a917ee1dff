package io.rowview.engine.read;

import org.jspecify.annotations.Nullable;

/**
 * Some rows of a batch, in order.
 *
 * @param positions absent if the rows are adjacent; else their places in the batch, which may
 *     repeat
 * @param withGaps whether Spark also reads the rows between them, and so fails on a bad value there
 * @param first the first row's place in {@code positions}, or in the batch if those are absent
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
record Window(int @Nullable [] positions, int first, int rows, boolean withGaps) {
  static Window adjacent(int from, int rows) {
    return new Window(null, from, rows, false);
  }

  /** Where a row lies in the batch. */
  int position(int row) {
    return positions == null ? first + row : positions[first + row];
  }

  /** The length of the stretch of the batch that the rows lie in. */
  int span() {
    return position(rows - 1) - position(0) + 1;
  }

  /** Whether another library's positions are as a window's must be. */
  boolean ascends() {
    boolean ascends = position(0) >= 0;
    for (int row = 1; row < rows; row++) {
      ascends &= position(row - 1) <= position(row);
    }
    return ascends;
  }

  Window head(int count) {
    return new Window(positions, first, count, withGaps);
  }

  Window without(int count) {
    return new Window(positions, first + count, rows - count, withGaps);
  }
}
