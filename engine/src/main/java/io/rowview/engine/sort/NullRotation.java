package io.rowview.engine.sort;

import io.rowview.engine.column.RawArrays;
import io.rowview.engine.spill.PagedInts;
import io.rowview.engine.spill.RecordReader;
import io.rowview.engine.spill.RecordStore;
import io.rowview.engine.spill.RecordStream;
import io.rowview.engine.spill.Run;
import io.rowview.engine.spill.RunReorderer;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;

/**
 * Logs every row's key, replays the {@link RadixQueue} at the end, and rewrites the runs whose
 * order has changed.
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
    if (stockWouldSpill(runs)) {
      return;
    }
    flushLog();
    long rows = runs.stream().mapToLong(Run::rows).sum() - runs.get(nullId).rows();
    TaskMemoryManager memory = TaskContext.get().taskMemoryManager();
    try (PagedInts ranks = new PagedInts(memory)) {
      int[] firsts = new int[runs.size() + 1];
      try (RadixQueue queue = new RadixQueue(memory)) {
        if (!queue.tryAllocate(rows, ranks)) {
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

  /** Reordering makes unsafe rows of a run, and ids of long strings then take far more room. */
  private boolean stockWouldSpill(List<Run> runs) {
    long stored = runs.stream().mapToLong(run -> run.length()).sum();
    if (!store.couldHold(StockSize.ofStored(stored, schema))) {
      return true;
    }
    StockSize size = new StockSize();
    runs.stream().filter(Run::hasSegments).forEach(run -> run.writeTo(size));
    return !store.couldHold(size.bytes());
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
  private void replay(int[] firsts, int nullId, RadixQueue queue, PagedInts ranks) {
    int rows = firsts[firsts.length - 1];
    int[] next = firsts.clone();
    try (RecordReader reader = new RecordReader(store, log, true)) {
      while (reader.next()) {
        for (int at = 0; at < reader.length(); at += Integer.BYTES) {
          int id = RawArrays.getInt(reader.buffer(), reader.start() + at);
          if (id != nullId) {
            // Until the queue is final, a row's rank holds its key.
            ranks.set(next[id], id);
            queue.add(next[id]++);
          } else {
            queue.makeRoomForNull();
          }
        }
      }
    }
    Arrays.fill(next, 0);
    for (int i = 0; i < rows; i++) {
      int row = queue.rowAt(i);
      ranks.set(row, next[ranks.get(row)]++);
    }
  }
}
