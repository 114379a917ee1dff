package io.rowview.host;

import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.impl.MemoryManagerImpl;
import org.apache.parquet.hadoop.MemoryManager;
import org.apache.parquet.hadoop.ParquetOutputFormat;

/**
 * The pool that parquet-java or ORC shares among all open files of a JVM. Once they ask for more
 * than it has, every file's row groups or stripes shrink, and so its bytes change.
 *
 * @param perFile what one file of this write asks for
 */
public record FormatPool(long size, long perFile, LongSupplier inUse) {
  /** What the executor's files beyond one a task have been promised. */
  private static long promised;

  /** For formats that buffer next to nothing. */
  public static final FormatPool NONE = new FormatPool(Long.MAX_VALUE, 0, () -> 0);

  public static FormatPool ofParquet(Configuration conf) {
    MemoryManager existing = ParquetOutputFormat.getMemoryManager();
    long size =
        existing != null
            ? (Long) Private.get(existing, "totalMemoryPool")
            : share(conf.getFloat(ParquetOutputFormat.MEMORY_POOL_RATIO, 0.95f));
    return new FormatPool(
        size, ParquetOutputFormat.getLongBlockSize(conf), FormatPool::parquetInUse);
  }

  public static FormatPool ofOrc(Configuration conf) {
    long stripe = OrcConf.STRIPE_SIZE.getLong(conf);
    if (OrcFile.writerOptions(conf).getMemoryManager() instanceof MemoryManagerImpl manager) {
      AtomicLong inUse = (AtomicLong) Private.get(manager, "totalAllocation");
      return new FormatPool(manager.getTotalMemoryPool(), stripe, inUse::get);
    }
    return new FormatPool(0, stripe, () -> 0);
  }

  /** Whether this many more files fit, beside those promised and one in every task slot. */
  public boolean hasRoom(int files) {
    synchronized (FormatPool.class) {
      long further = Math.max(promised + perFile, files * perFile);
      return inUse.getAsLong() + further + TaskSlots.count() * perFile <= size;
    }
  }

  /**
   * Promises room for one file beyond the task's first, until it is {@linkplain #release released}.
   *
   * @param expected how many such files the executor will want at once
   */
  public boolean tryReserve(int expected) {
    synchronized (FormatPool.class) {
      boolean fits = hasRoom(expected);
      promised += fits ? perFile : 0;
      return fits;
    }
  }

  public void release() {
    synchronized (FormatPool.class) {
      promised -= perFile;
    }
  }

  private static long parquetInUse() {
    MemoryManager manager = ParquetOutputFormat.getMemoryManager();
    if (manager == null) {
      return 0;
    }
    synchronized (manager) {
      Map<?, ?> writers = (Map<?, ?>) Private.get(manager, "writerList");
      return writers.values().stream().mapToLong(Long.class::cast).sum();
    }
  }

  private static long share(double ratio) {
    return (long) (ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getMax() * ratio);
  }
}
