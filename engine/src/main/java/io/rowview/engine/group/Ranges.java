package io.rowview.engine.group;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.ColumnSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.order.Sample;
import io.rowview.engine.order.Splitters;
import io.rowview.engine.segment.SegmentFormat;
import io.rowview.engine.segment.SegmentReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/**
 * Deals a run into ranges of the order, and those again, until each is a block that can be sorted
 * on the heap. Nothing is kept for each row outside the store, so all of it can spill.
 */
final class Ranges {
  private static final int BUDGET_PARTS = 3;

  /** What a column's arrays take for a position, beyond what a segment does. */
  private static final int BYTES_PER_POSITION = 12;

  /** Elements are not counted, so their arrays are taken to be this many times their segments. */
  private static final int SPREAD_OF_ELEMENTS = 4;

  /** Each node of a segment has a fixed cost, which this much of its weight repays. */
  private static final int LEAST_NODE_WEIGHT = 512;

  private static final int FEWEST_RANGES = 8;
  private static final int MOST_RANGES = 512;
  private static final int SAMPLED_PER_RANGE = 12;

  private final KeyedRows rows;
  private final RecordStore store;
  private final SegmentFormat format;
  private final Scatter scatter;
  private final SegmentReader reader;
  private final long blockWeight;
  private final int leaves;
  private final int spread;
  private final Deque<Run> pending = new ArrayDeque<>();
  private ColumnSink consumer = (columns, from, to) -> {};
  private long longestKey = 1;

  Ranges(KeyedRows rows, RecordStore store, Budget budget) {
    this.rows = rows;
    this.store = store;
    this.format = SegmentFormat.rewritten(rows.shape, budget);
    this.scatter = new Scatter(format, store);
    this.reader =
        new SegmentReader(format, (columns, from, to) -> consumer.write(columns, from, to));
    this.blockWeight = budget.limit() / BUDGET_PARTS;
    this.leaves = rows.shape.leafCount();
    this.spread = rows.shape.has(Shape::hasElements) ? SPREAD_OF_ELEMENTS : 1;
  }

  Run newRun() {
    return new Run(store, rows.ticket + 1, format);
  }

  void append(Column[] columns, int from, int to, Run run) {
    longestKey = Math.max(longestKey, rows.longestKey(columns, from, to));
    scatter.append(columns, from, to, run);
  }

  void read(Run run, boolean draining, ColumnSink sink) {
    reader.joinAsUsual();
    pass(run, draining, sink);
  }

  /** Takes the whole input, which must have a row. */
  void begin(Run input) {
    if (!isBlock(input) || !format.hasMixedNodes()) {
      pending.push(input);
      return;
    }
    Run uniform = newRun();
    read(input, true, (columns, from, to) -> scatter.append(columns, from, to, uniform));
    pending.push(uniform);
  }

  /** Shows the next block, unsorted and in one call. Its columns hold until the next one. */
  void nextBlock(ColumnSink sink) {
    Run run = pending.pop();
    while (!isBlock(run)) {
      List<Run> parts = deal(run);
      for (int i = parts.size() - 1; i >= 0; i--) {
        if (parts.get(i).rows() > 0) {
          pending.push(parts.get(i));
        }
      }
      run = pending.pop();
    }
    reader.joinUpTo(Integer.MAX_VALUE, Long.MAX_VALUE);
    pass(run, true, sink);
  }

  private List<Run> deal(Run run) {
    long weight = weightOf(run);
    long most = Math.max(FEWEST_RANGES, blockWeight / LEAST_NODE_WEIGHT / leaves);
    // Blocks are aimed at half their limit, so that few of them need another pass.
    int ranges = (int) Math.min(2 * weight / blockWeight + 1, Math.min(most, MOST_RANGES));
    long affordable = Math.max(FEWEST_RANGES, blockWeight / longestKey);
    int sampled =
        (int) Math.min(run.rows(), Math.min(affordable, (long) ranges * SAMPLED_PER_RANGE));
    Sample sample = new Sample(rows.order, rows.shape, run.rows(), sampled);
    read(run, false, sample);
    Splitters splitters = sample.cutInto(ranges);

    List<Run> parts = Stream.generate(this::newRun).limit(splitters.ranges()).toList();
    reader.joinUpTo((int) (run.rows() * blockWeight / weight), blockWeight / spread);
    pass(
        run,
        true,
        (columns, from, to) -> {
          splitters.rangesOf(columns, from, to, scatter.ids(to - from));
          scatter.write(columns, from, to, parts);
        });
    return parts;
  }

  private void pass(Run run, boolean draining, ColumnSink sink) {
    consumer = sink;
    run.readInto(reader, draining);
  }

  private boolean isBlock(Run run) {
    return run.rows() == 1 || weightOf(run) <= blockWeight;
  }

  /** About what the run would take in columns. */
  private long weightOf(Run run) {
    return run.stream.length() * spread + run.rows() * leaves * BYTES_PER_POSITION;
  }
}
