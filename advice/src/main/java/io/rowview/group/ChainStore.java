package io.rowview.group;

import io.rowview.host.Private;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.memory.MemoryBlock;
import org.jspecify.annotations.Nullable;

/**
 * Any number of chains, in pages of the task's memory and in one spill file. Only the task's thread
 * appends and spills; other threads may read once it has stopped appending.
 */
final class ChainStore extends MemoryConsumer {
  /** This page is kept through spills, so that the store can go on whoever holds the rest. */
  private static final int FIRST_PAGE = 512 << 10;

  /** Just short of a power of two, so that a page and its header fill whole regions of the heap. */
  private static final long LARGEST_PAGE = (16 << 20) - 64;

  private static final int SMALLEST_EXTENT = 64;
  private static final int LARGEST_EXTENT = 128 << 10;

  private final TaskContext task;
  private final Thread owner = Thread.currentThread();
  private final List<MemoryBlock> pages = new ArrayList<>();
  private final List<Chain> inMemory = new ArrayList<>();
  private final SpillFile file = new SpillFile();
  private final byte[] header = new byte[2 * Integer.BYTES];

  /** Extents that have been given back, held as a chain holds its own. */
  private Chain recycled = new Chain();

  private long laterPageBytes;
  private long pageUsed;
  private long peak;

  ChainStore(TaskContext task) {
    super(task.taskMemoryManager(), task.taskMemoryManager().getTungstenMemoryMode());
    this.task = task;
    pages.add(allocatePage(FIRST_PAGE));
    peak = getUsed();
  }

  /** Appends bytes behind their length. */
  void appendRecord(Chain chain, @Nullable Object base, long offset, int length) {
    if (length <= chain.room - Integer.BYTES) {
      Platform.putInt(chain.base, chain.cursor, length);
      advance(chain, Integer.BYTES);
      Platform.copyMemory(base, offset, chain.base, chain.cursor, length);
      advance(chain, length);
    } else {
      Platform.putInt(header, Platform.BYTE_ARRAY_OFFSET, length);
      append(chain, header, Platform.BYTE_ARRAY_OFFSET, Integer.BYTES, length);
      append(chain, base, offset, length, 0);
    }
  }

  /** Appends a number and bytes, as one record. */
  void appendRecord(Chain chain, int number, @Nullable Object base, long offset, int length) {
    Platform.putInt(header, Platform.BYTE_ARRAY_OFFSET, Math.addExact(Integer.BYTES, length));
    Platform.putInt(header, (long) Platform.BYTE_ARRAY_OFFSET + Integer.BYTES, number);
    append(chain, header, Platform.BYTE_ARRAY_OFFSET, header.length, length);
    append(chain, base, offset, length, 0);
  }

  void recycleFirstExtent(Chain chain) {
    int at = 2 * chain.firstExtent;
    recycled.addExtent(chain.extents[at], (int) chain.extents[at + 1]);
    chain.dropFirstExtent();
  }

  /** Later pages come from the manager itself, which may grant less than was asked, or nothing. */
  @Override
  public long getUsed() {
    return super.getUsed() + laterPageBytes;
  }

  long peak() {
    return peak;
  }

  SpillFile file() {
    return file;
  }

  void checkForKill() {
    task.killTaskIfInterrupted();
  }

  /** Copies from an extent. The caller holds this store's lock. */
  void copy(long address, long skipped, byte[] target, int at, int length) {
    Platform.copyMemory(
        taskMemoryManager.getPage(address),
        taskMemoryManager.getOffsetInPage(address) + skipped,
        target,
        (long) Platform.BYTE_ARRAY_OFFSET + at,
        length);
  }

  /** Another thread of the task, such as the one that feeds Python, could catch us mid-record. */
  @Override
  public long spill(long wanted, MemoryConsumer trigger) throws IOException {
    if (Thread.currentThread() != owner || inMemory.isEmpty()) {
      return 0;
    }
    long before = getUsed();
    long fileBefore = file.length();
    long spilled = 0;
    for (Chain chain : inMemory) {
      if (chain.inMemory == 0) {
        continue;
      }
      spilled += chain.inMemory;
      long piece = file.append(chain.lastPiece, chain.inMemory, out -> writeOut(chain, out));
      synchronized (this) {
        chain.spilledAs(piece);
      }
    }
    inMemory.clear();
    recycled = new Chain();
    freeLaterPages();
    pageUsed = 0;
    task.taskMetrics().incMemoryBytesSpilled(spilled);
    task.taskMetrics().incDiskBytesSpilled(file.length() - fileBefore);
    return before - getUsed();
  }

  void spillAll() {
    try {
      spill();
    } catch (IOException failure) {
      throw Private.rethrow(failure);
    }
  }

  /** Frees everything. Readers must have ended. */
  void close() {
    inMemory.clear();
    freeLaterPages();
    pages.forEach(this::freePage);
    pages.clear();

    file.delete();
  }

  private void freeLaterPages() {
    while (pages.size() > 1) {
      taskMemoryManager.freePage(pages.remove(pages.size() - 1), this);
    }
    laterPageBytes = 0;
  }

  private void writeOut(Chain chain, OutputStream out) throws IOException {
    byte[] buffer = new byte[(int) Math.min(chain.inMemory, LARGEST_EXTENT)];
    long left = chain.inMemory;
    for (int i = chain.firstExtent; i < chain.extentCount; i++) {
      int length = (int) Math.min(left, chain.extents[2 * i + 1]);
      copy(chain.extents[2 * i], 0, buffer, 0, length);
      out.write(buffer, 0, length);
      left -= length;
    }
  }

  private void append(Chain chain, @Nullable Object base, long offset, int length, int toFollow) {
    for (int done = 0; done < length; ) {
      if (chain.room == 0) {
        extend(chain, (long) length - done + toFollow);
      }
      int part = Math.min(chain.room, length - done);
      Platform.copyMemory(base, offset + done, chain.base, chain.cursor, part);
      advance(chain, part);
      done += part;
    }
  }

  private static void advance(Chain chain, int bytes) {
    chain.cursor += bytes;
    chain.room -= bytes;
    chain.inMemory += bytes;
  }

  /** Extents grow with their chain, so that a small one wastes little and a large one has few. */
  private void extend(Chain chain, long needed) {
    if (recycled.extentCount == 0 && pageUsed == pages.get(pages.size() - 1).size()) {
      turnPage();
    }
    long wanted = Math.max(SMALLEST_EXTENT, Math.max(needed, chain.inMemory / 4));
    wanted = Math.min(wanted, LARGEST_EXTENT);
    if (chain.extentCount == 0) {
      inMemory.add(chain);
    }
    if (recycled.extentCount > 0) {
      int last = 2 * (recycled.extentCount - 1);
      int length = (int) Math.min(wanted, recycled.extents[last + 1]);
      give(chain, recycled.extents[last], length);
      recycled.extents[last] += length;
      recycled.extents[last + 1] -= length;
      recycled.extentCount -= recycled.extents[last + 1] == 0 ? 1 : 0;
    } else {
      MemoryBlock page = pages.get(pages.size() - 1);
      int length = (int) Math.min(wanted, page.size() - pageUsed);
      give(
          chain,
          taskMemoryManager.encodePageNumberAndOffset(page, page.getBaseOffset() + pageUsed),
          length);
      pageUsed += length;
    }
  }

  private void give(Chain chain, long address, int length) {
    chain.base = taskMemoryManager.getPage(address);
    chain.cursor = taskMemoryManager.getOffsetInPage(address);
    chain.addExtent(address, length);
  }

  /** If memory is short, the manager has us spill, which empties the first page. */
  private void turnPage() {
    checkForKill();
    long size = Math.min(LARGEST_PAGE, 2 * pages.get(pages.size() - 1).size());
    MemoryBlock page = taskMemoryManager.allocatePage(Math.max(size, getUsed() >> 9 & -8), this);
    if (page != null) {
      laterPageBytes += page.size();
      peak = Math.max(peak, getUsed());
      pages.add(page);
      pageUsed = 0;
    } else {
      spillAll();
    }
  }
}
