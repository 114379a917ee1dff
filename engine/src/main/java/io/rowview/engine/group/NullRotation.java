package io.rowview.engine.group;

import io.rowview.engine.column.Memory;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;

/**
 * Spark's radix sort is not stable once a key is null. It keeps the rows with other keys in a
 * queue, and makes room for each null by moving that queue's head to its tail. This logs every
 * row's key, replays the queue at the end, and rewrites the runs whose order has changed.
 */
final class NullRotation {
  private static final int LOG_BLOCK = 2048;

  private final RecordStore store;
  private final StructType schema;
  private final RecordStream log = new RecordStream();
  private final int[] unlogged = new int[LOG_BLOCK];
  private int unloggedCount;

  NullRotation(RecordStore store, StructType schema) {
    this.store = store;
    this.schema = schema;
  }

  void note(int id) {
    unlogged[unloggedCount++] = id;
    if (unloggedCount == LOG_BLOCK) {
      flushLog();
    }
  }

  /** Replaces the runs whose order changes. */
  void apply(List<Run> runs, int nullId) {
    flushLog();
    long rows = runs.stream().mapToLong(Run::rows).sum() - runs.get(nullId).rows();
    TaskMemoryManager memory = TaskContext.get().taskMemoryManager();
    try (PagedInts ranks = new PagedInts(memory)) {
      int[] firsts = new int[runs.size() + 1];
      try (PagedInts queue = new PagedInts(memory)) {
        // Spark needs over four times this, so it would have spilled, and had no one order.
        if (rows >= Integer.MAX_VALUE / 2
            || !ranks.tryAllocate((int) rows)
            || !queue.tryAllocate((int) rows)) {
          return;
        }
        // Rows are numbered run by run.
        for (int id = 0; id < runs.size(); id++) {
          firsts[id + 1] = firsts[id] + (id == nullId ? 0 : (int) runs.get(id).rows());
        }
        replay(firsts, nullId, queue, ranks);
      }
      reorder(runs, firsts, ranks);
    }
  }

  private void flushLog() {
    store.appendRecord(log, unlogged, Platform.INT_ARRAY_OFFSET, unloggedCount * Integer.BYTES);
    unloggedCount = 0;
  }

  private void reorder(List<Run> runs, int[] firsts, PagedInts ranks) {
    RunReorderer reorderer = new RunReorderer(store, schema);

    for (int id = 0; id < runs.size(); id++) {
      int first = firsts[id];
      int end = firsts[id + 1];
      if (IntStream.range(first, end).anyMatch(row -> ranks.get(row) != row - first)) {
        IntSupplier places = IntStream.range(first, end).map(ranks::get).iterator()::nextInt;
        runs.set(id, reorderer.reorder(runs.get(id), places));
      }
    }
  }

  /** Finds each row's place within its run. */
  private void replay(int[] firsts, int nullId, PagedInts queue, PagedInts ranks) {
    int rows = firsts[firsts.length - 1];
    int[] next = firsts.clone();
    int head = 0;
    int size = 0;
    try (RecordReader reader = new RecordReader(store, log, true)) {
      while (reader.next()) {
        for (int at = 0; at < reader.length(); at += Integer.BYTES) {
          int id = Memory.getInt(reader.buffer(), reader.start() + at);
          if (id != nullId) {
            // Until the queue is final, a row's rank holds its key.
            ranks.set(next[id], id);
            queue.set((head + size++) % rows, next[id]++);
          } else if (size > 0) {
            queue.set((head + size) % rows, queue.get(head));
            head = (head + 1) % rows;
          }
        }
      }
    }
    Arrays.fill(next, 0);
    for (int i = 0; i < rows; i++) {
      int row = queue.get((head + i) % rows);
      ranks.set(row, next[ranks.get(row)]++);
    }
  }
}
