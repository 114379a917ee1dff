package io.rowview.advice.parquet.v1_14;

import io.rowview.advice.parquet.version.ParquetGeneration;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.jspecify.annotations.Nullable;

/**
 * parquet-java 1.14 and 1.15, where a collector holds a column's statistics, with those of sizes.
 */
@Serves(Patch.PARQUET)
public class Parquet114 implements ParquetGeneration {
  private static final String COLLECTOR = "org.apache.parquet.column.impl.ColumnValueCollector";
  private static final String SIZES = "org.apache.parquet.column.statistics.SizeStatistics$Builder";
  private static final HostField ITS_COLLECTOR = HostField.of(COLUMN_WRITER, "collector");
  private static final HostField STATISTICS = HostField.of(COLLECTOR, "statistics");
  private static final HostField BLOOM_FILTER = HostField.of(COLLECTOR, "bloomFilter");
  private static final HostField BLOOM_FILTER_WRITER = HostField.of(COLLECTOR, "bloomFilterWriter");
  private static final HostField ITS_SIZES = HostField.of(COLLECTOR, "sizeStatisticsBuilder");
  private static final HostField REPETITIONS = HostField.of(SIZES, "repetitionLevelHistogram");
  private static final HostField DEFINITIONS = HostField.of(SIZES, "definitionLevelHistogram");
  private static final HostField UNENCODED_BYTES =
      HostField.of(SIZES, "unencodedByteArrayDataBytes");
  private static final HostField ABORTED = HostField.of(RECORD_WRITER, "aborted");

  @Override
  public Statistics<?> statisticsOf(ColumnWriter column) {
    return (Statistics<?>) STATISTICS.get(ITS_COLLECTOR.get(column));
  }

  @Override
  public @Nullable BloomFilter bloomFilterOf(ColumnWriter column) {
    Object collector = ITS_COLLECTOR.get(column);
    return BLOOM_FILTER_WRITER.getOrNull(collector) == null
        ? null
        : (BloomFilter) BLOOM_FILTER.get(collector);
  }

  @Override
  public void setSizeStatistics(
      ColumnWriter column, long[] repetitions, long[] definitions, long unencodedBytes) {
    Object sizes = ITS_SIZES.get(ITS_COLLECTOR.get(column));
    fill((long[]) REPETITIONS.get(sizes), repetitions);
    fill((long[]) DEFINITIONS.get(sizes), definitions);
    UNENCODED_BYTES.set(sizes, unencodedBytes);
  }

  @Override
  public boolean markAbandoned(Object recordWriter) {
    ABORTED.set(recordWriter, true);
    return true;
  }

  /** A histogram that parquet-java leaves out has no elements. */
  private static void fill(long[] histogram, long[] counts) {
    System.arraycopy(counts, 0, histogram, 0, histogram.length);
  }
}
