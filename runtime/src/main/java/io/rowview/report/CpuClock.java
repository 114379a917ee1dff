package io.rowview.report;

import java.lang.management.ManagementFactory;

/** The clock by which Spark counts a task's CPU time. */
public final class CpuClock {
  private CpuClock() {}

  /** The CPU time of this thread, or 0 in a JVM that does not count it. */
  public static long nanos() {
    return ManagementFactory.getThreadMXBean().isCurrentThreadCpuTimeSupported()
        ? Math.max(0, ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime())
        : 0;
  }
}
