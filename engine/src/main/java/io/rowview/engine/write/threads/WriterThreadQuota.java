package io.rowview.engine.write.threads;

import io.rowview.engine.format.FormatPool;

/** The executor's limits on files that are open beyond one a task. */
final class WriterThreadQuota {
  private static final int MOST_THREADS = 64;

  private static int taken;

  private WriterThreadQuota() {}

  static synchronized boolean tryTake(FormatPool pool) {
    if (taken == MOST_THREADS || !pool.tryReserve(1)) {
      return false;
    }
    taken++;

    return true;
  }

  static synchronized void give(FormatPool pool) {
    taken--;
    pool.release();
  }
}
