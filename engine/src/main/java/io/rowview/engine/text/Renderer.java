package io.rowview.engine.text;

import io.rowview.engine.column.Column;

/** Writes the values of one node of a schema. */
interface Renderer {
  /** The value is not null. */
  void put(Column column, int position, Text out);
}
