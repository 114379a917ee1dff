package io.rowview.advice.parquet.version;

import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.jspecify.annotations.Nullable;

/** The private parts of parquet-java that differ between its generations. */
public interface ParquetGeneration {
  String RECORD_WRITER = "org.apache.parquet.hadoop.InternalParquetRecordWriter";
  String COLUMN_WRITER = "org.apache.parquet.column.impl.ColumnWriterBase";

  /** Those of the column's current page. */
  Statistics<?> statisticsOf(ColumnWriter column);

  @Nullable BloomFilter bloomFilterOf(ColumnWriter column);

  /** Sets the current page's size statistics, as far as this generation keeps them. */
  default void setSizeStatistics(
      ColumnWriter column, long[] repetitions, long[] definitions, long unencodedBytes) {}

  /** The most rows that a row group may have. */
  default long groupRowLimit(Object recordWriter) {
    return Long.MAX_VALUE;
  }

  /**
   * Has the record writer write neither pages nor a footer as it closes.
   *
   * @return whether it will still close the file's stream
   */
  boolean markAbandoned(Object recordWriter);
}
