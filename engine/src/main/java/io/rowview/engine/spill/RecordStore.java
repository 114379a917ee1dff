package io.rowview.engine.spill;

import io.rowview.engine.host.Unchecked;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.memory.MemoryBlock;
import org.jspecify.annotations.Nullable;

/**
 * Any number of streams, in pages of the task's memory and in one spill file. Only the task's
 * thread appends and spills; other threads may read once it has stopped appending.
 */
public final class RecordStore extends MemoryConsumer {
  /** This page is kept through spills, so that the store can go on whoever holds the rest. */
  private static final int FIRST_PAGE = 512 << 10;

  /** Just short of a power of two, so that a page and its header fill whole regions of the heap. */
  private static final long LARGEST_PAGE = (16 << 20) - 64;

  private static final int SMALLEST_EXTENT = 64;

  /** Also the most that a stream leaves unused. */
  public static final int LARGEST_EXTENT = 32 << 10;

  private final TaskContext task;
  private final Thread owner = Thread.currentThread();
  private final List<MemoryBlock> pages = new ArrayList<>();
  private final List<RecordStream> inMemory = new ArrayList<>();
  private final SpillFile file = new SpillFile();
  private final byte[] header = new byte[2 * Integer.BYTES];

  /** Pages and extents that are not in use, held as a stream holds its own. */
  private RecordStream free = new RecordStream();

  private long freeBytes;
  private Runnable beforeSpill = () -> {};

  /** While it asks for memory or prepares a spill, the store does not spill for the manager. */
  private boolean busy;

  /** Spark's setting, which its own sort obeys too. */
  private final long rowsPerSpill =
      SparkEnv.get()
          .conf()
          .getLong("spark.shuffle.spill.numElementsForceSpillThreshold", Long.MAX_VALUE);

  private long rowsSinceSpill;
  private long laterPageBytes;
  private long peak;

  public RecordStore(TaskContext task) {
    super(task.taskMemoryManager(), task.taskMemoryManager().getTungstenMemoryMode());
    this.task = task;
    takeFirstPage();
  }

  /**
   * Gives back even the first page, for a sorter of Spark's that would spill more often without it.
   * Nothing happens while a stream has bytes in memory.
   */
  public void releaseIfEmpty() {
    if (!pages.isEmpty() && inMemory.stream().allMatch(stream -> stream.inMemory == 0)) {
      freeAllPages();
    }
  }

  /**
   * The step may rewrite streams, in the memory that the store has. It is skipped if memory runs
   * out within a record, which {@link #makeRoom} prevents.
   */
  public void beforeEachSpill(Runnable step) {
    beforeSpill = step;
  }

  /** Spills now, between records, unless this many more bytes fit in memory. */
  public void makeRoom(long bytes) {
    while (freeBytes < bytes) {
      if (!takePage()) {
        spillAll();
        return;
      }
    }
  }

  /** Whether the task could have this much memory in place of the store's. None is kept. */
  public boolean couldHold(long bytes) {
    long more = bytes - getUsed();
    if (more <= 0) {
      return true;
    }
    busy = true;
    try {
      long granted = acquireMemory(more);
      freeMemory(granted);
      return granted == more;
    } finally {
      busy = false;
    }
  }

  /** Appends bytes behind their length. */
  public void appendRecord(RecordStream stream, @Nullable Object base, long offset, int length) {
    if (length <= stream.room - Integer.BYTES) {
      Platform.putInt(stream.base, stream.cursor, length);
      advance(stream, Integer.BYTES);
      Platform.copyMemory(base, offset, stream.base, stream.cursor, length);
      advance(stream, length);
    } else {
      Platform.putInt(header, Platform.BYTE_ARRAY_OFFSET, length);
      append(stream, header, Platform.BYTE_ARRAY_OFFSET, Integer.BYTES, length);
      append(stream, base, offset, length, 0);
    }
  }

  /** Appends a number and bytes, as one record. */
  public void appendRecord(
      RecordStream stream, int number, @Nullable Object base, long offset, int length) {
    Platform.putInt(header, Platform.BYTE_ARRAY_OFFSET, Math.addExact(Integer.BYTES, length));
    Platform.putInt(header, (long) Platform.BYTE_ARRAY_OFFSET + Integer.BYTES, number);
    append(stream, header, Platform.BYTE_ARRAY_OFFSET, header.length, length);
    append(stream, base, offset, length, 0);
  }

  void recycleFirstExtent(RecordStream stream) {
    int at = 2 * stream.firstExtent;
    addFree(stream.extents[at], (int) stream.extents[at + 1]);
    stream.dropFirstExtent();
  }

  /** Later pages come from the manager itself, which may grant less than was asked, or nothing. */
  @Override
  public long getUsed() {
    return super.getUsed() + laterPageBytes;
  }

  public long peak() {
    return peak;
  }

  SpillFile file() {
    return file;
  }

  public void checkForKill() {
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
  public long spill(long wanted, MemoryConsumer trigger) {
    if (Thread.currentThread() != owner || busy) {
      return 0;
    }
    long before = getUsed();
    spillAll();
    return before - getUsed();
  }

  /** Counts rows of the input. */
  public void spillIfDue(int rows) {
    rowsSinceSpill += rows;
    if (rowsSinceSpill >= rowsPerSpill) {
      rowsSinceSpill = 0;
      spillAll();
    }
  }

  private void spillAll() {
    busy = true;
    try {
      beforeSpill.run();
    } finally {
      busy = false;
    }
    emptyPages();
  }

  /** Only a step that prepares a spill keeps the pages, since it cannot ask for them again. */
  private void emptyPages() {
    long fileBefore = file.length();
    long spilled = 0;
    for (RecordStream stream : inMemory) {
      if (stream.inMemory == 0) {
        continue;
      }
      spilled += stream.inMemory;
      long piece = spill(stream);
      synchronized (this) {
        stream.spilledAs(piece);
      }
    }
    inMemory.clear();
    if (!busy) {
      freeLaterPages();
    }
    free = new RecordStream();
    freeBytes = 0;
    pages.forEach(this::addFree);
    task.taskMetrics().incMemoryBytesSpilled(spilled);
    task.taskMetrics().incDiskBytesSpilled(file.length() - fileBefore);
  }

  private long spill(RecordStream stream) {
    try {
      return file.append(stream.lastPiece, stream.inMemory, out -> writeOut(stream, out));
    } catch (IOException failure) {
      throw Unchecked.rethrow(failure);
    }
  }

  /** Frees everything. Readers must have ended. */
  public void close() {
    beforeSpill = () -> {};
    freeAllPages();
    file.delete();
  }

  private void freeAllPages() {
    inMemory.clear();
    freeLaterPages();
    pages.forEach(this::freePage);
    pages.clear();
    free = new RecordStream();
    freeBytes = 0;
  }

  private void freeLaterPages() {
    while (pages.size() > 1) {
      taskMemoryManager.freePage(pages.remove(pages.size() - 1), this);
    }
    laterPageBytes = 0;
  }

  private void writeOut(RecordStream stream, OutputStream out) throws IOException {
    byte[] buffer = new byte[(int) Math.min(stream.inMemory, LARGEST_EXTENT)];
    long left = stream.inMemory;
    for (int i = stream.firstExtent; i < stream.extentCount; i++) {
      int length = (int) Math.min(left, stream.extents[2 * i + 1]);
      copy(stream.extents[2 * i], 0, buffer, 0, length);
      out.write(buffer, 0, length);
      left -= length;
    }
  }

  private void append(
      RecordStream stream, @Nullable Object base, long offset, int length, int toFollow) {
    for (int done = 0; done < length; ) {
      if (stream.room == 0) {
        extend(stream, (long) length - done + toFollow);
      }
      int part = Math.min(stream.room, length - done);
      Platform.copyMemory(base, offset + done, stream.base, stream.cursor, part);
      advance(stream, part);
      done += part;
    }
  }

  private static void advance(RecordStream stream, int bytes) {
    stream.cursor += bytes;
    stream.room -= bytes;
    stream.inMemory += bytes;
  }

  /** Extents grow with their stream, so that a small one wastes little and a large one has few. */
  private void extend(RecordStream stream, long needed) {
    if (freeBytes == 0 && (busy || !takePage())) {
      emptyPages();
    }
    long wanted = Math.max(SMALLEST_EXTENT, Math.max(needed, stream.inMemory / 4));
    if (stream.extentCount == 0) {
      inMemory.add(stream);
    }
    int last = 2 * (free.extentCount - 1);
    long address = free.extents[last];
    int length = (int) Math.min(Math.min(wanted, LARGEST_EXTENT), free.extents[last + 1]);
    free.extents[last] += length;
    free.extents[last + 1] -= length;
    free.extentCount -= free.extents[last + 1] == 0 ? 1 : 0;
    freeBytes -= length;
    stream.base = taskMemoryManager.getPage(address);
    stream.cursor = taskMemoryManager.getOffsetInPage(address);
    stream.addExtent(address, length);
  }

  private void addFree(MemoryBlock page) {
    addFree(
        taskMemoryManager.encodePageNumberAndOffset(page, page.getBaseOffset()), (int) page.size());
  }

  private void addFree(long address, int length) {
    free.addExtent(address, length);
    freeBytes += length;
  }

  private void takeFirstPage() {
    pages.add(allocatePage(FIRST_PAGE));
    addFree(pages.get(0));
    peak = Math.max(peak, getUsed());
  }

  private boolean takePage() {
    checkForKill();
    if (pages.isEmpty()) {
      takeFirstPage();
      return true;
    }
    long size =
        Math.min(LARGEST_PAGE, 2 * Math.max(FIRST_PAGE, pages.get(pages.size() - 1).size()));
    MemoryBlock page;
    busy = true;
    try {
      page = taskMemoryManager.allocatePage(Math.max(size, getUsed() >> 9 & -8), this);
    } finally {
      busy = false;
    }
    if (page == null) {
      return false;
    }
    laterPageBytes += page.size();
    peak = Math.max(peak, getUsed());
    pages.add(page);
    addFree(page);
    return true;
  }
}
