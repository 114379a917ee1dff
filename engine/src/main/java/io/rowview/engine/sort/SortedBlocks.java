package io.rowview.engine.sort;

import io.rowview.engine.column.Column;

/** Stored rows in their order, as many at a time as can be sorted on the heap. */
interface SortedBlocks {
  /** The rows at the first {@code rows} of the positions. There is at least one. */
  @SuppressWarnings("ArrayRecordComponent") // Blocks are never compared.
  record Block(Column[] columns, int[] positions, int rows) {}

  boolean hasNext();

  /** The block holds until the next call. */
  Block next();

  /** Ends the reading of rows that are not wanted any more. */
  default void close() {}
}
