package io.rowview.engine.format.parquet;

import java.io.IOException;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.schema.MessageType;

/** parquet-java's or Iceberg's writer of a file, and its schedule of checks. */
public interface StockWriter {
  MessageType schema();

  ParquetProperties properties();

  /** A column of the current row group. */
  StockColumn column(ColumnDescriptor descriptor);

  /** The row count of the current row group at which parquet-java next looks at its pages. */
  long nextPageCheck();

  /** The row count at which parquet-java next looks at the size of the current row group. */
  long nextRowGroupCheck();

  long groupRowLimit();

  long groupByteLimit();

  /** The current row group's size, as parquet-java reckons it. */
  long bufferedBytes();

  void setRowsInGroup(long rows);

  /** Lets parquet-java cut the pages that are due. */
  void checkPages();

  /** Lets parquet-java cut the row group if that is due, and returns whether it did. */
  boolean checkRowGroup();

  /** Comes before {@link #close}, if the rules count floats. */
  default void recordFloats(ColumnDescriptor column, FloatCounts counts) {}

  void close() throws IOException, InterruptedException;

  /** Frees the writer after a failure, without writing pages or a footer. */
  void abandon() throws IOException, InterruptedException;
}
