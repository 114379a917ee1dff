package io.rowview.engine.format.avro;

import io.rowview.engine.column.Column;

/** Encodes the values of one node of a schema. It is given no null, and no column of ids. */
interface ValueWriter {
  void write(Column column, int position, BinaryOutput out);
}
