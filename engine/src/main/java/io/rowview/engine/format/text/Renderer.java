package io.rowview.engine.format.text;

import io.rowview.engine.column.Column;

/** Writes the values of one node of a schema. */
interface Renderer {
  /** The value is not null. */
  void put(Column column, int position, Text out);

  /** Adds to the slot of each of these rows the value at {@code positions[row]}. None is null. */
  default void putAll(Column column, int[] positions, int[] rows, int count, RowSlots slots) {
    Text out = slots.text;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      out.size = slots.ends[row];
      put(column, positions[row], out);
      slots.ends[row] = out.size;
    }
  }

  /** Puts a comma and the value for each position of a range. */
  default void putElements(Column column, int from, int to, Text out) {
    for (int at = from; at < to; at++) {
      out.put(',');
      put(column, at, out);
    }
  }
}
