package io.rowview.bench.sweep;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The most live heap, and the most bytes in a folder, that a write adds. */
record Peaks(long heapBytes, long diskBytes) {
  /** The JVM's young generation must be about this small. */
  static final int RESOLUTION_MEGABYTES = 8;

  private static final List<MemoryPoolMXBean> OLD_POOLS =
      ManagementFactory.getMemoryPoolMXBeans().stream()
          .filter(pool -> pool.getType() == MemoryType.HEAP && !pool.getName().contains("Eden"))
          .toList();

  /**
   * A full collection is slow. What has outlived the young generation bounds the live heap, so
   * there is one only when that passes the peak so far.
   */
  static Peaks during(Runnable write, File folder) throws InterruptedException {
    long heapBefore = liveBytes();
    long diskBefore = bytesIn(folder);
    long heap = 0;
    long disk = 0;
    for (var running = CompletableFuture.runAsync(write); ; Thread.sleep(1)) {
      if (running.isDone()) {
        running.join();
        return new Peaks(heap, disk);
      }
      disk = Math.max(disk, bytesIn(folder) - diskBefore);
      if (oldBytes() - heapBefore > heap + heap / 8 + (RESOLUTION_MEGABYTES << 20) / 2) {
        heap = Math.max(heap, liveBytes() - heapBefore);
      }
    }
  }

  private static long liveBytes() {
    System.gc();
    return OLD_POOLS.stream().mapToLong(pool -> pool.getCollectionUsage().getUsed()).sum();
  }

  private static long oldBytes() {
    return OLD_POOLS.stream().mapToLong(pool -> pool.getUsage().getUsed()).sum();
  }

  /** Files come and go meanwhile, which these calls take without an error. */
  private static long bytesIn(File file) {
    File[] children = file.listFiles();
    if (children == null) {
      return file.length();
    }
    long bytes = 0;
    for (File child : children) {
      bytes += bytesIn(child);
    }
    return bytes;
  }
}
