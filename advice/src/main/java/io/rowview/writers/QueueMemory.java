package io.rowview.writers;

import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.TaskContext;
import org.apache.spark.memory.MemoryConsumer;

/** The memory of a task's parcels. It cannot spill; when there is no more, the producer waits. */
final class QueueMemory extends MemoryConsumer {
  private static final long MOST = 32L << 20;
  private static final long STEP = 1L << 20;

  private final AtomicLong queued = new AtomicLong();

  QueueMemory(TaskContext task) {
    super(task.taskMemoryManager(), task.taskMemoryManager().getTungstenMemoryMode());
  }

  /** Empty queues take any one parcel, so that the task always gets on. */
  boolean tryTake(long bytes) {
    long now = queued.get();
    long missing = Math.min(now + bytes, MOST) - getUsed();
    if (missing > 0) {
      acquireMemory(Math.min(MOST - getUsed(), Math.max(STEP, missing)));
    }
    if (now > 0 && now + bytes > getUsed()) {
      return false;
    }
    queued.addAndGet(bytes);
    return true;
  }

  /** Called on writer threads. */
  void give(long bytes) {
    queued.addAndGet(-bytes);
  }

  void close() {
    freeMemory(getUsed());
  }

  @Override
  public long spill(long wanted, MemoryConsumer trigger) {
    return 0;
  }
}
