package io.rowview.engine.sort;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.ColumnSink;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.spill.RecordStore;
import io.rowview.engine.spill.Run;
import io.rowview.engine.spill.segment.SegmentFormat;
import io.rowview.engine.spill.segment.SegmentReader;
import io.rowview.engine.spill.segment.SegmentWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Sorts {@link KeyedRows}, however many. They are gathered in one run, which {@link Ranges} sorts
 * at the end. If the store must spill before that, the run is sorted first, and a {@link Merge}
 * joins all such runs. Spark does the same, and for a reason: each row is written to disk once, and
 * beside rows of equal keys, with which it often compresses many times better.
 */
final class ColumnSort {
  private static final int BUDGET_PARTS = 3;

  /** A merge holds a segment of each run. Spark's holds a buffer of 1 MiB for each. */
  private static final int LEAST_SEGMENT_WEIGHT = 64 << 10;

  private static final int MOST_SEGMENT_WEIGHT = 512 << 10;

  final long blockWeight;

  private final KeyedRows rows;
  private final RecordStore store;
  private final SegmentFormat format;
  private final SegmentWriter writer;
  private final Ranges ranges;
  private final List<Run> sortedRuns = new ArrayList<>();
  private Run input;
  private long longestKey;

  ColumnSort(KeyedRows rows, RecordStore store, Budget budget) {
    this.rows = rows;
    this.store = store;
    format = SegmentFormat.rewritten(rows.shape, budget);
    blockWeight = budget.limit() / BUDGET_PARTS;
    writer = new SegmentWriter(format);
    ranges = new Ranges(rows, store, format, blockWeight);
    input = ranges.newRun();
    store.beforeEachSpill(this::sortInput);
  }

  /** Comes before the rows that have a key of this length. */
  void expectKeysOf(long bytes) {
    longestKey = Math.max(longestKey, bytes);
  }

  /** Takes the rows at the first {@code count} positions. */
  void append(Column[] columns, int[] positions, int count) {
    append(columns, positions, count, position -> false);
  }

  /**
   * The same, but a row that is too large for a segment is first offered to a keeper, which may
   * append something in its place.
   */
  void append(Column[] columns, int[] positions, int count, IntPredicate keeper) {
    int[] next = {0};
    writer.use(columns);
    writer.write(
        positions,
        0,
        count,
        new SegmentWriter.Output() {
          @Override
          public void accept(byte[] segment, int length) {
            makeRoom(length);
            int added = input.append(segment, length, writer.positionCount());
            for (int i = next[0]; rows.order.cutsKeys() && i < next[0] + added; i++) {
              input.addWeight(rows.order.missingBytes(columns, positions[i]));
            }
            next[0] += added;
          }

          @Override
          public boolean takesApart(int position) {
            boolean taken = keeper.test(position);
            next[0] += taken ? 1 : 0;
            writer.use(columns);
            return taken;
          }
        });
  }

  /** Comes before any record is added to the store, so that no spill finds the run half written. */
  void makeRoom(long bytes) {
    store.makeRoom(bytes + ranges.slackFor(input) + RecordStore.LARGEST_EXTENT);
  }

  long bytes() {
    return runs().stream().mapToLong(run -> run.length()).sum();
  }

  /** The positions of all nodes, which is about the number of values. */
  long positions() {
    return runs().stream().mapToLong(Run::positions).sum();
  }

  boolean isInInputOrder() {
    return sortedRuns.isEmpty();
  }

  /** Shows all rows, run by run. */
  void read(ColumnSink sink) {
    read(runs(), false, sink);
  }

  /** Hands on all rows, run by run, and forgets them. The sink may append others. */
  void drain(ColumnSink sink) {
    List<Run> old = runs();
    sortedRuns.clear();
    input = ranges.newRun();
    read(old, true, sink);
  }

  /** Ends the input. */
  SortedBlocks finish() {
    store.beforeEachSpill(() -> {});
    // Spark frees the input's last batch now, and nothing of ours may keep its arrays.
    writer.use(new Column(rows.shape).children);
    if (sortedRuns.isEmpty()) {
      if (input.rows() > 0) {
        ranges.begin(input, longestKey);
      }
      return ranges;
    }
    sortInput();
    sortedRuns.replaceAll(run -> run.hasOldSegments() ? ranges.renewed(run) : run);
    ranges.close();
    return new Merge(sortedRuns, rows.order, format, blockWeight);
  }

  private void sortInput() {
    if (input.rows() == 0) {
      return;
    }
    long segmentWeight =
        Math.min(
            MOST_SEGMENT_WEIGHT,
            Math.max(LEAST_SEGMENT_WEIGHT, input.nodesPerRow() * Ranges.LEAST_NODE_WEIGHT));
    int rowsPerSegment = (int) Math.max(1, segmentWeight * input.rows() / input.weight());
    Run sorted = ranges.newRun();
    ranges.begin(input, longestKey);
    input = ranges.newRun();
    sortedRuns.add(sorted);
    while (ranges.hasNext()) {
      ranges.append(ranges.next(), sorted, rowsPerSegment, segmentWeight);
    }
  }

  private List<Run> runs() {
    List<Run> runs = new ArrayList<>(sortedRuns);
    runs.add(input);
    return runs;
  }

  private void read(List<Run> runs, boolean draining, ColumnSink sink) {
    try (SegmentReader reader = new SegmentReader(format, sink)) {
      runs.forEach(run -> run.readInto(reader, draining));
    }
  }
}
