package io.rowview.column;

import org.apache.spark.sql.catalyst.InternalRow;

/** Takes rows one at a time or a column at a time, in any mix, and keeps no reference. */
public interface RowSink extends ColumnSink {
  void write(InternalRow row);
}
