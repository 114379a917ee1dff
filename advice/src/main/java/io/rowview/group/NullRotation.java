package io.rowview.group;

import io.rowview.column.Column;
import io.rowview.column.Memory;
import io.rowview.column.RowSink;
import io.rowview.view.RowView;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;

/**
 * Spark's radix sort is not stable once a key is null. It keeps the rows with other keys in a
 * queue, and makes room for each null by moving that queue's head to its tail. This logs every
 * row's key, replays the queue at the end, and rewrites the runs whose order has changed.
 */
final class NullRotation {
  private static final int LOG_BLOCK = 2048;

  /** Rows are put in order in blocks of about this size, so that a run need not fit in memory. */
  private static final int BLOCK_BYTES = 1 << 20;

  private final ChainStore store;
  private final StructType schema;
  private final Chain log = new Chain();
  private final int[] unlogged = new int[LOG_BLOCK];
  private int unloggedCount;

  NullRotation(ChainStore store, StructType schema) {
    this.store = store;
    this.schema = schema;
  }

  void note(int id) {
    unlogged[unloggedCount++] = id;
    if (unloggedCount == LOG_BLOCK) {
      flushLog();
    }
  }

  /** Replaces the runs whose order changes, and returns whether there were any. */
  boolean apply(List<Run> runs, int nullId) {
    flushLog();
    long rows = runs.stream().mapToLong(Run::rows).sum() - runs.get(nullId).rows();
    long wanted = 2 * rows * Integer.BYTES;
    long granted = rows < Integer.MAX_VALUE / 2 ? store.account(wanted) : 0;
    try {
      // Spark needs over four times this, so it would have spilled, and had no one order.
      return granted == wanted && reorder(runs, nullId, (int) rows);
    } finally {
      store.freeMemory(granted);
    }
  }

  private void flushLog() {
    store.appendRecord(log, unlogged, Platform.INT_ARRAY_OFFSET, unloggedCount * Integer.BYTES);
    unloggedCount = 0;
  }

  /** Rows are numbered run by run. */
  private boolean reorder(List<Run> runs, int nullId, int rows) {
    int[] firsts = new int[runs.size() + 1];
    for (int id = 0; id < runs.size(); id++) {
      firsts[id + 1] = firsts[id] + (id == nullId ? 0 : (int) runs.get(id).rows());
    }
    int[] ranks = ranks(firsts, nullId, rows);
    UnsafeProjection toUnsafe = UnsafeProjection.create(schema);
    boolean changed = false;
    for (int id = 0; id < runs.size(); id++) {
      int first = firsts[id];
      if (IntStream.range(first, firsts[id + 1]).anyMatch(row -> ranks[row] != row - first)) {
        runs.set(id, rewrite(runs.get(id), ranks, first, toUnsafe));
        changed = true;
      }
    }
    return changed;
  }

  /** Each row's place within its run. */
  private int[] ranks(int[] firsts, int nullId, int rows) {
    int[] queue = new int[rows];
    int[] ranks = new int[rows];
    int[] next = firsts.clone();
    int head = 0;
    int size = 0;
    try (ChainReader reader = new ChainReader(store, log)) {
      while (reader.next()) {
        for (int at = 0; at < reader.length(); at += Integer.BYTES) {
          int id =
              Platform.getInt(
                  reader.buffer(), (long) Platform.BYTE_ARRAY_OFFSET + reader.start() + at);
          if (id != nullId) {
            // Until the queue is final, a row's rank holds its key.
            ranks[next[id]] = id;
            queue[(head + size++) % rows] = next[id]++;
          } else if (size > 0) {
            queue[(head + size) % rows] = queue[head];
            head = (head + 1) % rows;
          }
        }
      }
    }
    Arrays.fill(next, 0);
    for (int i = 0; i < rows; i++) {
      int row = queue[(head + i) % rows];
      ranks[row] = next[ranks[row]]++;
    }
    return ranks;
  }

  private Run rewrite(Run run, int[] ranks, int first, UnsafeProjection toUnsafe) {
    long rowBytes = run.chain.length() / run.rows() + 16L * schema.length();
    Dealer dealer = new Dealer(ranks, first, (int) Math.max(1, BLOCK_BYTES / rowBytes), toUnsafe);
    run.writeTo(dealer);
    Run ordered = new Run(store, schema.length(), null);
    UnsafeRow row = new UnsafeRow(schema.length());
    for (Chain block : dealer.blocks.values()) {
      Map<Integer, UnsafeRow> byRank = new TreeMap<>();
      try (ChainReader reader = new ChainReader(store, block)) {
        while (reader.next()) {
          int rank = Memory.getInt(reader.buffer(), reader.start());
          byRank.put(rank, reader.point(row, Integer.BYTES).copy());
        }
      }
      byRank.values().forEach(ordered::append);
    }
    return ordered;
  }

  /** Appends each row, behind its rank, to the block that the rank falls in. */
  private final class Dealer implements RowSink {
    private final Map<Integer, Chain> blocks = new TreeMap<>();
    private final RowView view = new RowView();
    private final int[] ranks;
    private final int blockRows;
    private final UnsafeProjection toUnsafe;
    private byte[] record = {};
    private int next;

    Dealer(int[] ranks, int first, int blockRows, UnsafeProjection toUnsafe) {
      this.ranks = ranks;
      this.next = first;
      this.blockRows = blockRows;
      this.toUnsafe = toUnsafe;
    }

    @Override
    public void write(InternalRow row) {
      UnsafeRow unsafe = (UnsafeRow) row;
      int rank = ranks[next++];
      int length = Integer.BYTES + unsafe.getSizeInBytes();
      record = Memory.atLeast(record, length);
      Memory.putInt(record, 0, rank);
      unsafe.writeToMemory(record, (long) Platform.BYTE_ARRAY_OFFSET + Integer.BYTES);
      Chain block = blocks.computeIfAbsent(rank / blockRows, unused -> new Chain());
      store.appendRecord(block, record, Platform.BYTE_ARRAY_OFFSET, length);
    }

    @Override
    public void write(Column[] columns, int from, int to) {
      for (int row = from; row < to; row++) {
        write(toUnsafe.apply(view.at(columns, row)));
      }
    }
  }
}
