package io.rowview.bench.writes;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * The work that any writer of stock's bytes has left: it scans the input in a task that writes none
 * of its rows, and compresses the pages that the real write gave.
 */
final class Floor implements Engine {
  private final SparkSession spark;
  private final SparkWrite write;
  private @Nullable OutputPages pages;
  private long codecNanos;

  Floor(SparkSession spark, SparkWrite write) {
    this.spark = spark;
    this.write = write;
  }

  @Override
  public void prepare(Path output) throws IOException {
    if (pages == null) {
      write.run(output);
      pages = OutputPages.of(output);
      FileUtils.deleteDirectory(output.toFile());
    }
  }

  @Override
  public void run(Path output) throws IOException {
    // The optimizer cannot know that this keeps no row, nor push it into the scan.
    spark.table("input").where("spark_partition_id() < 0").write().parquet(output.toString());
    long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    if (pages != null) {
      pages.compress();
    }
    codecNanos = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
  }

  @Override
  public long ownTaskNanos() {
    return codecNanos;
  }

  @Override
  public boolean check(Path output) {
    if (!spark.read().parquet(output.toString()).isEmpty()) {
      throw new IllegalStateException("The floor's scan wrote rows");
    }
    return false;
  }
}
