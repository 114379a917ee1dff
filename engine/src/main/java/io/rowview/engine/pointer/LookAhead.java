package io.rowview.engine.pointer;

import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.UnsafeAlignedOffset;
import org.apache.spark.unsafe.array.LongArray;

/**
 * Reads a word of the rows that a sorter is about to use. They lie all over its pages, so Spark
 * waits for memory at each. Reads that do not depend on each other wait together.
 */
public final class LookAhead {
  /** The rows that are read at once. */
  public static final int ROWS = 32;

  /** Fewer rows than these stay in the processor's cache. */
  public static final int FEWEST_ROWS = 4096;

  private static final int CACHE_LINE = 64;

  /** Beyond this much of a row, the processor sees by itself what comes next. */
  private static final int MOST_BYTES = 8 * CACHE_LINE;

  private final TaskMemoryManager memory;
  private final int headerBytes = UnsafeAlignedOffset.getUaoSize();

  /** The compiler would drop a read whose value is never stored. */
  @SuppressWarnings("UnusedVariable")
  private int sum;

  public LookAhead(TaskMemoryManager memory) {
    this.memory = memory;
  }

  /** Reads the start of each of these entries' rows, where its keys mostly are. */
  public void atKeys(LongArray entries, int from, int to) {
    int seen = 0;
    for (int entry = from; entry < to; entry++) {
      long pointer = entries.get(2 * entry);
      seen += Platform.getByte(memory.getPage(pointer), memory.getOffsetInPage(pointer));
    }
    sum += seen;
  }

  /** Reads all of each, unless they lie in their order. */
  public void atRows(LongArray entries, int from, int to) {
    long span = entries.get(2 * (to - 1)) - entries.get(2 * from);
    if (span >= 0 && span < (long) ROWS * MOST_BYTES) {
      return;
    }
    atKeys(entries, from, to);
    int seen = 0;
    for (int entry = from; entry < to; entry++) {
      long pointer = entries.get(2 * entry);
      Object page = memory.getPage(pointer);
      long start = memory.getOffsetInPage(pointer);
      int last = Math.min(MOST_BYTES, headerBytes + UnsafeAlignedOffset.getSize(page, start)) - 1;
      for (int at = last; at > 0; at -= CACHE_LINE) {
        seen += Platform.getByte(page, start + at);
      }
    }
    sum += seen;
  }
}
