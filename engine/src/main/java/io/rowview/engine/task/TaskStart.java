package io.rowview.engine.task;

import io.rowview.report.CpuClock;

/** Where a task's thread stood when Spark began the task. */
record TaskStart(Thread thread, long cpuNanos) {
  static TaskStart now() {
    return new TaskStart(Thread.currentThread(), CpuClock.nanos());
  }

  /** Only a thread itself knows its time. */
  long cpuNanosSince() {
    return Thread.currentThread() == thread ? Math.max(0, CpuClock.nanos() - cpuNanos) : 0;
  }
}
