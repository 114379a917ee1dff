package io.rowview.bench.memory;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The JVM of one write: collects garbage again and again, and prints the most that was left. */
public final class PeakHeap {
  /** The write runs this long between samples, or half as long as the last one took. */
  private static final long LEAST_RUN_MILLIS = 25;

  private PeakHeap() {}

  /** Arguments: a case, and whether to {@code prepare} its input or to {@code measure}. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    HeapCase write = HeapCase.valueOf(arguments[0]);
    try (SparkSession spark = SparkSession.builder().getOrCreate()) {
      if (arguments[1].equals("prepare")) {
        spark.sql(write.query).write().parquet("input");
        return;
      }
      if (write == HeapCase.OPEN_FILES) {
        spark.conf().set("spark.sql.maxConcurrentOutputFileWriters", 200);
      }
      Dataset<Row> rows =
          write.source == HeapCase.Source.SCAN
              ? spark.read().parquet("input")
              : spark.sql(write.query);
      DataFrameWriter<Row> writer = rows.write().mode("overwrite");
      if (write.isPartitioned()) {
        writer.partitionBy("k");
      }
      System.out.println(peakDuring(CompletableFuture.runAsync(() -> writer.parquet("output"))));
    }
  }

  private static long peakDuring(CompletableFuture<Void> write) throws InterruptedException {
    long peak = 0;
    long pauseMillis = 0;
    while (!write.isDone()) {
      Thread.sleep(Math.max(LEAST_RUN_MILLIS, pauseMillis / 2));
      long start = System.nanoTime();
      System.gc();
      pauseMillis = (System.nanoTime() - start) / 1_000_000;
      peak =
          Math.max(
              peak,
              ManagementFactory.getMemoryPoolMXBeans().stream()
                  .filter(pool -> pool.getType() == MemoryType.HEAP)
                  .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                  .sum());
    }
    write.join();
    return peak;
  }
}
