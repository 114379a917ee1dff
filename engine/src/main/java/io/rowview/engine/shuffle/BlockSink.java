package io.rowview.engine.shuffle;

import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** Takes rows in their order, and keeps no reference. */
interface BlockSink {
  void write(RowBlock rows);

  /** For a row that is too large for a block. */
  void write(UnsafeRow large);
}
