package io.rowview.engine.sort;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.ColumnSink;
import io.rowview.engine.sort.order.BlockSort;
import io.rowview.engine.sort.order.Sample;
import io.rowview.engine.sort.order.Splitters;
import io.rowview.engine.spill.RecordStore;
import io.rowview.engine.spill.Run;
import io.rowview.engine.spill.Scatter;
import io.rowview.engine.spill.segment.SegmentFormat;
import io.rowview.engine.spill.segment.SegmentReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/**
 * Sorts one run. It is dealt into ranges of the order, and those again, until each is a block that
 * can be sorted on the heap. Each pass reuses the room of what it has read.
 */
final class Ranges implements SortedBlocks {
  /** Each node of a segment has a fixed cost, which this much of its weight repays. */
  static final int LEAST_NODE_WEIGHT = 512;

  private static final int FEWEST_RANGES = 8;
  private static final int MOST_RANGES = 512;
  private static final int SAMPLED_PER_RANGE = 12;

  private final KeyedRows rows;
  private final RecordStore store;
  private final SegmentFormat format;
  private final long blockWeight;
  private final Scatter scatter;
  private final SegmentReader reader;
  private final BlockSort blockSort;
  private final Deque<Run> pending = new ArrayDeque<>();
  private ColumnSink consumer = (columns, from, to) -> {};
  private long sampledBytes;

  Ranges(KeyedRows rows, RecordStore store, SegmentFormat format, long blockWeight) {
    this.rows = rows;
    this.store = store;
    this.format = format;
    this.blockWeight = blockWeight;
    this.scatter = new Scatter(format);
    this.reader =
        new SegmentReader(format, (columns, from, to) -> consumer.write(columns, from, to));
    this.blockSort = new BlockSort(rows.order);
  }

  /** The memory that sorting a run may take in the store, beyond the run's own. */
  long slackFor(Run run) {
    return run.weight() <= blockWeight ? 0 : (long) rangesFor(run) * RecordStore.LARGEST_EXTENT;
  }

  /** Takes a run that has a row, once the last one has been read. */
  void begin(Run input, long longestKey) {
    sampledBytes = rows.sampledBytes(longestKey);
    pending.push(input);
  }

  @Override
  public boolean hasNext() {
    return !pending.isEmpty();
  }

  @Override
  public Block next() {
    Run run = pending.pop();
    while (!isBlock(run) || run.hasOldSegments()) {
      List<Run> parts = isBlock(run) ? List.of(renewed(run)) : deal(run);
      for (int i = parts.size() - 1; i >= 0; i--) {
        if (parts.get(i).rows() > 0) {
          pending.push(parts.get(i));
        }
      }
      run = pending.pop();
    }
    Column[][] whole = new Column[1][];
    pass(run, true, Long.MAX_VALUE, (columns, from, to) -> whole[0] = columns);
    int count = (int) run.rows();
    return new Block(whole[0], blockSort.sort(whole[0], count), count);
  }

  /** Appends a block to a run, in segments that are small enough to be merged with many others. */
  void append(Block block, Run run, int rowsPerSegment, long missingPerSegment) {
    rows.order.cutAgain(block.columns(), 0, block.rows());
    scatter.use(block.columns());
    for (int from = 0, to = 0; from < block.rows(); from = to) {
      long missing = 0;
      while (to < block.rows() && to - from < rowsPerSegment && missing < missingPerSegment) {
        missing += rows.order.missingBytes(block.columns(), block.positions()[to++]);
      }
      scatter.append(block.positions(), from, to, run);
    }
  }

  /** Reads a run for the last time, and writes it again in segments that can be joined. */
  Run renewed(Run run) {
    Run renewed = newRun();
    pass(
        run,
        true,
        0,
        (columns, from, to) -> {
          scatter.append(columns, from, to, renewed);
          for (int row = from; row < to; row++) {
            renewed.addWeight(rows.order.missingBytes(columns, row));
          }
        });
    return renewed;
  }

  Run newRun() {
    return new Run(store, rows.tiebreak + 1, format);
  }

  /** Gives back the budget. */
  @Override
  public void close() {
    reader.close();
  }

  private List<Run> deal(Run run) {
    int ranges = rangesFor(run);
    long affordable = Math.max(FEWEST_RANGES, blockWeight / sampledBytes);
    int sampled =
        (int) Math.min(run.rows(), Math.min(affordable, (long) ranges * SAMPLED_PER_RANGE));
    Sample sample = new Sample(rows.order, rows.shape, run.rows(), sampled);
    pass(run, false, blockWeight / FEWEST_RANGES, sample);
    Splitters splitters = sample.cutInto(ranges);
    List<Run> parts = Stream.generate(this::newRun).limit(splitters.ranges()).toList();
    pass(
        run,
        true,
        blockWeight,
        (columns, from, to) -> {
          int[] ids = scatter.ids(to - from);
          splitters.rangesOf(columns, from, to, ids);
          for (int row = from; rows.order.cutsKeys() && row < to; row++) {
            parts.get(ids[row - from]).addWeight(rows.order.missingBytes(columns, row));
          }
          scatter.write(columns, from, to, parts);
        });
    return parts;
  }

  /** Blocks are aimed at half their limit, so that few of them need another pass. */
  private int rangesFor(Run run) {
    long most = Math.max(FEWEST_RANGES, blockWeight / LEAST_NODE_WEIGHT / run.nodesPerRow());
    return (int) Math.min(2 * run.weight() / blockWeight + 1, Math.min(most, MOST_RANGES));
  }

  private void pass(Run run, boolean draining, long windowWeight, ColumnSink sink) {
    consumer = sink;
    reader.joinUpTo(windowWeight);
    run.readInto(reader, draining);
  }

  private boolean isBlock(Run run) {
    return run.rows() == 1 || run.weight() <= blockWeight;
  }
}
