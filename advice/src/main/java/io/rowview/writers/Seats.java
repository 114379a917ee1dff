package io.rowview.writers;

import io.rowview.host.FormatPool;

/** The executor's limits on files that are open beyond one a task. */
final class Seats {
  private static final int MOST_THREADS = 64;

  private static int taken;
  private static long promisedBytes;

  private Seats() {}

  static synchronized boolean tryTake(FormatPool pool) {
    if (taken == MOST_THREADS || !pool.hasRoom(promisedBytes)) {
      return false;
    }
    taken++;
    promisedBytes += pool.perFile();
    return true;
  }

  static synchronized void give(FormatPool pool) {
    taken--;
    promisedBytes -= pool.perFile();
  }
}
