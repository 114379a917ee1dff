package io.rowview.advice.parquet.writer;

import io.rowview.engine.format.FormatPool;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.MemoryManager;
import org.apache.parquet.hadoop.ParquetOutputFormat;

/** The memory that parquet-java shares out among the open files of a JVM. */
@Serves({Patch.PARQUET, Patch.WRITERS})
public final class ParquetPool {
  private static final HostField SIZE = HostField.of(MemoryManager.class, "totalMemoryPool");
  private static final HostField WRITERS = HostField.of(MemoryManager.class, "writerList");
  private static final float DEFAULT_SHARE = 0.95f;

  private ParquetPool() {}

  /** parquet-java makes its pool with the first file. */
  public static FormatPool of(Configuration conf, AtomicLong promised) {
    MemoryManager existing = ParquetOutputFormat.getMemoryManager();
    double share = conf.getFloat(ParquetOutputFormat.MEMORY_POOL_RATIO, DEFAULT_SHARE);
    long size =
        existing != null
            ? (Long) SIZE.get(existing)
            : (long) (ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getMax() * share);
    return new FormatPool(
        size, ParquetOutputFormat.getLongBlockSize(conf), ParquetPool::inUse, promised);
  }

  private static long inUse() {
    MemoryManager manager = ParquetOutputFormat.getMemoryManager();
    if (manager == null) {
      return 0;
    }
    synchronized (manager) {
      return ((Map<?, ?>) WRITERS.get(manager)).values().stream().mapToLong(Long.class::cast).sum();
    }
  }
}
