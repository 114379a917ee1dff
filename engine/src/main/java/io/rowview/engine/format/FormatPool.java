package io.rowview.engine.format;

import io.rowview.engine.host.TaskSlots;
import java.util.function.LongSupplier;

/**
 * The pool that a format's library shares among all open files of a JVM. Once they ask for more
 * than it has, every file's row groups or stripes shrink, and so its bytes change.
 *
 * @param perFile what one file of this write asks for
 */
public record FormatPool(long size, long perFile, LongSupplier inUse) {
  /** What the executor's files beyond one a task have been promised. */
  private static long promised;

  /** For formats that buffer next to nothing. */
  public static final FormatPool NONE = new FormatPool(Long.MAX_VALUE, 0, () -> 0);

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
}
