package io.rowview.host;

import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.OrcConf;
import org.apache.parquet.hadoop.MemoryManager;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.spark.SparkEnv;

/**
 * The pool that parquet-java or ORC shares among all open files of a JVM. Once they ask for more
 * than it has, every file's row groups or stripes shrink, and so its bytes change.
 *
 * @param perFile what one file of this write asks for
 */
public record FormatPool(long size, long perFile, LongSupplier inUse) {
  private static final Pattern LOCAL_MASTER = Pattern.compile("local\\[(\\d+).*");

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

  /** ORC does not show what is in use. The margin of {@link #hasRoom} has to cover it. */
  public static FormatPool ofOrc(Configuration conf) {
    return new FormatPool(
        share(OrcConf.MEMORY_POOL.getDouble(conf)), OrcConf.STRIPE_SIZE.getLong(conf), () -> 0);
  }

  /** Whether one more file fits, beside files that are about to open and one in every task slot. */
  public boolean hasRoom(long promisedBytes) {
    return inUse.getAsLong() + promisedBytes + (taskSlots() + 1L) * perFile <= size;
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

  private static int taskSlots() {
    int processors = Runtime.getRuntime().availableProcessors();
    SparkEnv env = SparkEnv.get();
    if (env == null) {
      return processors;
    }
    Matcher local = LOCAL_MASTER.matcher(env.conf().get("spark.master", ""));
    return local.matches()
        ? Integer.parseInt(local.group(1))
        : env.conf().getInt("spark.executor.cores", processors);
  }
}
