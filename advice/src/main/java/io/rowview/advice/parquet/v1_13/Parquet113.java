package io.rowview.advice.parquet.v1_13;

import io.rowview.advice.parquet.version.ParquetGeneration;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.jspecify.annotations.Nullable;

/** parquet-java 1.13. */
@Serves(Patch.PARQUET)
public final class Parquet113 implements ParquetGeneration {
  private static final HostField STATISTICS = HostField.of(COLUMN_WRITER, "statistics");
  private static final HostField BLOOM_FILTER = HostField.of(COLUMN_WRITER, "bloomFilter");
  private static final HostField BLOOM_FILTER_WRITER =
      HostField.of(COLUMN_WRITER, "bloomFilterWriter");
  private static final HostField CLOSED = HostField.of(RECORD_WRITER, "closed");

  @Override
  public Statistics<?> statisticsOf(ColumnWriter column) {
    return (Statistics<?>) STATISTICS.get(column);
  }

  @Override
  public @Nullable BloomFilter bloomFilterOf(ColumnWriter column) {
    return BLOOM_FILTER_WRITER.getOrNull(column) == null
        ? null
        : (BloomFilter) BLOOM_FILTER.get(column);
  }

  @Override
  public boolean markAbandoned(Object recordWriter) {
    CLOSED.set(recordWriter, true);
    return false;
  }
}
