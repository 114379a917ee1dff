package io.rowview.engine.format.parquet;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;

/** The most that a value, with its levels, can add to what parquet-java counts as buffered. */
final class SizeBound {
  /** A level takes at most a byte, the headers of its run or group included. */
  private static final int LEVEL_BYTES = 2;

  /** A leaf's levels may end in a partial group or an open run, which do not count yet. */
  static final int UNENCODED_LEVELS = 16 * LEVEL_BYTES;

  /** A delta encoding counts 128 longs, or twice as many lengths, only once their block is full. */
  static final int HELD_BY_DELTAS = 1100;

  /** The widest fixed value, with the length that parquet-java reckons for bytes. */
  private static final int FIXED_BYTES = 20;

  private final SizeBound[] children;
  private final long withoutValues;

  SizeBound(Shape shape) {
    children = shape.children().stream().map(SizeBound::new).toArray(SizeBound[]::new);
    withoutValues = (long) LEVEL_BYTES * shape.leafCount();
  }

  /** How many rows from {@code from} on surely add no more than this many bytes. */
  int rowsWithin(long bytes, Column[] columns, int from, int to) {
    int row = from;
    for (long left = bytes; row < to; row++) {
      left -= ofAll(columns, row);
      if (left < 0) {
        break;
      }
    }
    return row - from;
  }

  private long ofAll(Column[] columns, int position) {
    long bytes = 0;
    for (int i = 0; i < children.length; i++) {
      bytes += children[i].of(columns[i], position);
    }
    return bytes;
  }

  private long of(Column column, int position) {
    Kind kind = column.shape.kind();
    if (children.length == 0 && kind != Kind.BYTES) {
      return LEVEL_BYTES + FIXED_BYTES;
    }
    if (column.isNull(position)) {
      return withoutValues;
    }
    if (kind == Kind.BYTES) {
      Column dictionary = column.dictionary;
      long length =
          dictionary == null ? column.lengths[position] : dictionary.lengths[column.ids[position]];
      return LEVEL_BYTES + Integer.BYTES + length;
    }
    if (column.shape.hasFields()) {
      return ofAll(column.children, column.fieldsAt(position));
    }
    long bytes = withoutValues;
    for (int i = 0; i < column.lengths[position]; i++) {
      bytes += ofAll(column.children, column.starts[position] + i);
    }
    return bytes;
  }
}
