package io.rowview.engine.text;

import io.rowview.engine.column.Column;

/** Writes the values of one node of a schema. */
interface Renderer {
  /** The value is not null. */
  void put(Column column, int position, Text out);

  /** Adds to the lane of each of these rows the value at {@code positions[row]}. None is null. */
  default void putAll(Column column, int[] positions, int[] rows, int count, Lanes lanes) {
    Text out = lanes.text;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      out.size = lanes.ends[row];
      put(column, positions[row], out);
      lanes.ends[row] = out.size;
    }
  }
}
