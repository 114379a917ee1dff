package io.rowview.engine.write.threads;

import io.rowview.engine.memory.Budget;
import io.rowview.engine.memory.HeapClaim;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.TaskContext;

/**
 * The memory of a task's queued rows. It cannot spill; when there is no more, the producer waits.
 */
final class QueueMemory {
  private static final long STEP = 1L << 20;

  private final Budget budget;
  private final HeapClaim claim;
  private final AtomicLong queued = new AtomicLong();

  QueueMemory(TaskContext task, Budget ofTask) {
    budget = ofTask.half();
    claim = new HeapClaim(task.taskMemoryManager());
  }

  /** Empty queues take any one lot of rows, so that the task always gets on. */
  boolean tryTake(long bytes) {
    long now = queued.get();
    if (now + bytes > claim.getUsed() && budget.tryHold(now + bytes + STEP)) {
      claim.growTo(now + bytes + STEP);
    }
    if (now > 0 && now + bytes > claim.getUsed()) {
      return false;
    }
    queued.addAndGet(bytes);
    return true;
  }

  /** Called on writer threads. */
  void give(long bytes) {
    queued.addAndGet(-bytes);
  }

  boolean isEmpty() {
    return queued.get() == 0;
  }

  void close() {
    claim.close();
    budget.close();
  }
}
