package io.rowview.engine.shuffle;

import io.rowview.engine.memory.Budget;

/**
 * Joins the rows of each partition into chunks, so that a sorter of Spark's has one record to
 * place, sort and fetch again where it would have had dozens.
 */
final class PartitionChunks {
  /** Takes a chunk, and keeps no reference. */
  interface Sink {
    void append(int partition, byte[] bytes, int from, int length, int rows);
  }

  /** In place of a position: the row is larger than a chunk, and must go on by itself. */
  static final int NO_ROOM = -1;

  private static final int LARGEST = 8 << 10;
  private static final int SMALLEST = 256;
  private static final int BUDGET_PARTS = 4;

  private final Sink sink;
  private final int capacity;
  private final byte[][] chunks;
  private final int[] lengths;
  private final int[] rows;

  /** Unless chunks are wanted, and would not be tiny, there is no room for any row. */
  PartitionChunks(Sink sink, int partitions, boolean wanted, Budget budget) {
    long fair = Math.min(LARGEST, budget.limit() / BUDGET_PARTS / partitions);
    boolean joins = wanted && fair >= SMALLEST && budget.part().tryHold(fair * partitions);
    this.sink = sink;
    this.capacity = joins ? (int) fair : 0;
    this.chunks = new byte[joins ? partitions : 0][];
    this.lengths = new int[chunks.length];
    this.rows = new int[chunks.length];
  }

  /** Where a row goes in its partition's chunk. If it has no room, the rows before it have gone. */
  int claim(int partition, int length) {
    if (length > capacity) {
      flush(partition);
      return NO_ROOM;
    }
    if (chunks[partition] == null) {
      chunks[partition] = new byte[capacity];
    } else if (length > capacity - lengths[partition]) {
      flush(partition);
    }
    rows[partition]++;
    lengths[partition] += length;
    return lengths[partition] - length;
  }

  byte[] bytesOf(int partition) {
    return chunks[partition];
  }

  void flush(int partition) {
    if (capacity > 0 && rows[partition] > 0) {
      sink.append(partition, chunks[partition], 0, lengths[partition], rows[partition]);
      lengths[partition] = 0;
      rows[partition] = 0;
    }
  }

  void flushAll() {
    for (int partition = 0; partition < chunks.length; partition++) {
      flush(partition);
    }
  }
}
