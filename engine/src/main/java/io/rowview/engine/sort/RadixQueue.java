package io.rowview.engine.sort;

import io.rowview.engine.spill.PagedInts;
import org.apache.spark.memory.TaskMemoryManager;

/**
 * Spark's radix sort is not stable once a key is null. It keeps the rows with other keys in a
 * queue, and makes room for each null by moving that queue's head to its tail. Ties then keep the
 * order of the queue, which this one replays.
 */
final class RadixQueue implements AutoCloseable {
  private final PagedInts slots;
  private int capacity;
  private int head;
  private int size;

  RadixQueue(TaskMemoryManager memory) {
    slots = new PagedInts(memory);
  }

  /**
   * Finds room for the queue, and for a number for each of its rows. Spark needs over four times as
   * much, so if there is none, it would have spilled, and had no one order.
   */
  boolean tryAllocate(long rows, PagedInts numbers) {
    capacity = (int) rows;
    return rows < Integer.MAX_VALUE / 2
        && numbers.tryAllocate(capacity)
        && slots.tryAllocate(capacity);
  }

  void add(int row) {
    slots.set((head + size++) % capacity, row);
  }

  void makeRoomForNull() {
    if (size > 0) {
      slots.set((head + size) % capacity, slots.get(head));
      head = (head + 1) % capacity;
    }
  }

  int rowAt(int place) {
    return slots.get((head + place) % capacity);
  }

  @Override
  public void close() {
    slots.close();
  }
}
