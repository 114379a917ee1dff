package io.rowview.engine.format;

import io.rowview.engine.host.TaskSlots;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/**
 * The pool that a format's library shares among all open files of a JVM. Once they ask for more
 * than it has, every file's row groups or stripes shrink, and so its bytes change.
 *
 * @param perFile what one file of this write asks for
 * @param promised what the executor's files beyond one a task have been promised of this pool
 */
public record FormatPool(long size, long perFile, LongSupplier inUse, AtomicLong promised) {
  /** For formats that buffer next to nothing. */
  public static final FormatPool NONE =
      new FormatPool(Long.MAX_VALUE, 0, () -> 0, new AtomicLong());

  /** Whether this many more files fit, beside those promised and one in every task slot. */
  public boolean hasRoom(int files) {
    return fits(files, promised.get());
  }

  /**
   * Promises room for one file beyond the task's first, until it is {@linkplain #release released}.
   *
   * @param expected how many such files the executor will want at once
   */
  public boolean tryReserve(int expected) {
    for (long before = promised.get(); fits(expected, before); before = promised.get()) {
      if (promised.compareAndSet(before, before + perFile)) {
        return true;
      }
    }
    return false;
  }

  public void release() {
    promised.addAndGet(-perFile);
  }

  private boolean fits(int files, long besides) {
    long further = Math.max(besides + perFile, files * perFile);
    return inUse.getAsLong() + further + TaskSlots.count() * perFile <= size;
  }
}
