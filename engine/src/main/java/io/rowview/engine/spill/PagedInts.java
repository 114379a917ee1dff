package io.rowview.engine.spill;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.memory.MemoryBlock;

/** An array of ints in pages of the task's memory, on the heap or off it as Spark's sort is. */
public final class PagedInts extends MemoryConsumer implements AutoCloseable {
  /** Just short of a power of two, so that a page and its header fill whole regions of the heap. */
  private static final int INTS_PER_PAGE = (1 << 20) - 16;

  private final List<MemoryBlock> pages = new ArrayList<>();

  public PagedInts(TaskMemoryManager memory) {
    super(memory, memory.getTungstenMemoryMode());
  }

  /** Returns whether the task could have that much memory. */
  public boolean tryAllocate(int length) {
    for (long left = length; left > 0; left -= INTS_PER_PAGE) {
      long bytes = Math.min(left + 1 & -2, INTS_PER_PAGE) * Integer.BYTES;
      MemoryBlock page = taskMemoryManager.allocatePage(bytes, this);
      if (page != null) {
        pages.add(page);
      }
      if (page == null || page.size() < bytes) {
        return false;
      }
    }
    return true;
  }

  public int get(int index) {
    MemoryBlock page = pages.get(index / INTS_PER_PAGE);
    return Platform.getInt(page.getBaseObject(), offset(page, index));
  }

  public void set(int index, int value) {
    MemoryBlock page = pages.get(index / INTS_PER_PAGE);
    Platform.putInt(page.getBaseObject(), offset(page, index), value);
  }

  @Override
  public long getUsed() {
    return pages.stream().mapToLong(MemoryBlock::size).sum();
  }

  @Override
  public long spill(long wanted, MemoryConsumer trigger) {
    return 0;
  }

  @Override
  public void close() {
    pages.forEach(page -> taskMemoryManager.freePage(page, this));
    pages.clear();
  }

  private static long offset(MemoryBlock page, int index) {
    return page.getBaseOffset() + (long) Integer.BYTES * (index % INTS_PER_PAGE);
  }
}
