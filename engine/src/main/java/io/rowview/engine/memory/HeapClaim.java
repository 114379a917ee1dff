package io.rowview.engine.memory;

import org.apache.spark.memory.MemoryConsumer;
import org.apache.spark.memory.MemoryMode;
import org.apache.spark.memory.TaskMemoryManager;

/**
 * Tells Spark of arrays on the heap that cannot spill, so that the task's other memory makes room.
 * They count against the heap's pool, wherever Spark keeps its own pages.
 */
public final class HeapClaim extends MemoryConsumer {
  public HeapClaim(TaskMemoryManager memory) {
    super(memory, MemoryMode.ON_HEAP);
  }

  /** Spark may grant less: see {@link #getUsed}. */
  public void growTo(long bytes) {
    if (bytes > getUsed()) {
      acquireMemory(bytes - getUsed());
    }
  }

  public void close() {
    freeMemory(getUsed());
  }

  @Override
  public long spill(long wanted, MemoryConsumer trigger) {
    return 0;
  }
}
