package io.rowview.engine.sort;

import io.rowview.engine.column.Column;
import io.rowview.engine.sort.order.BlockSort;
import io.rowview.engine.sort.order.RowOrder;
import io.rowview.engine.spill.RecordReader;
import io.rowview.engine.spill.Run;
import io.rowview.engine.spill.segment.SegmentFormat;
import io.rowview.engine.spill.segment.SegmentReader;
import io.rowview.engine.spill.segment.SegmentWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * Merges sorted runs, in columns.
 *
 * <p>Segments of all runs are read into one pool, each time from the run whose last row so far is
 * the least. The pool is then sorted. No unread row comes before that least row, so all rows up to
 * it are the next block. The others, at most a segment of each run, start the next pool.
 */
final class Merge implements SortedBlocks {
  private static final class Source {
    final RecordReader records;
    long rowsLeft;

    /** The position in the pool of the last row that has been read. */
    int last;

    Source(Run run) {
      records = run.open(true);
      rowsLeft = run.rows();
    }
  }

  private final RowOrder order;
  private final long blockWeight;
  private final SegmentReader pool;
  private final SegmentWriter writer;
  private final BlockSort blockSort;
  private final List<Source> sources;

  /** Sources with unread rows: those with no row in the pool, and the others by their last row. */
  private final Deque<Source> due;

  private final Queue<Source> waiting;
  private long missingBytes;
  private int[] sorted = {};
  private int handedOn;

  /** Each run must have a row, and none may have {@linkplain Run#hasOldSegments old segments}. */
  Merge(List<Run> runs, RowOrder order, SegmentFormat format, long blockWeight) {
    this.order = order;
    this.blockWeight = blockWeight;
    pool = new SegmentReader(format, (columns, from, to) -> {});
    pool.joinUpTo(Long.MAX_VALUE);
    writer = new SegmentWriter(format);
    blockSort = new BlockSort(order);
    sources = runs.stream().map(Source::new).toList();
    due = new ArrayDeque<>(sources);
    waiting =
        new PriorityQueue<>(
            (one, other) -> order.compare(pool.columns(), one.last, pool.columns(), other.last));
  }

  @Override
  public boolean hasNext() {
    return !due.isEmpty();
  }

  @Override
  public Block next() {
    keepRowsNotHandedOn();
    // A pool that at least doubles sorts no row more than twice, on average.
    long enough = Math.max(blockWeight / 2, 2 * weight());
    while (!due.isEmpty()) {
      readFrom(due.pop());
    }
    while (!waiting.isEmpty() && weight() < enough) {
      readFrom(waiting.remove());
    }
    sorted = blockSort.sort(pool.columns(), pool.rows());
    handedOn = pool.rows();
    if (!waiting.isEmpty()) {
      Source least = waiting.remove();
      due.push(least);
      while (sorted[handedOn - 1] != least.last) {
        handedOn--;
      }
    }
    return new Block(pool.columns(), sorted, handedOn);
  }

  @Override
  public void close() {
    sources.forEach(source -> source.records.close());
  }

  private void readFrom(Source source) {
    int first = pool.rows();
    source.records.next();
    add(source.records.buffer(), source.records.start());
    source.last = pool.rows() - 1;
    source.rowsLeft -= pool.rows() - first;
    if (source.rowsLeft > 0) {
      waiting.add(source);
    } else {
      source.records.close();
    }
  }

  private void keepRowsNotHandedOn() {
    int rows = pool.rows();
    List<byte[]> kept = new ArrayList<>();
    if (handedOn < rows) {
      order.cutAgain(pool.columns(), 0, rows);
      writer.use(pool.columns());
      writer.write(
          sorted,
          handedOn,
          rows,
          (segment, length) -> kept.add(Arrays.copyOf(segment, length + SegmentReader.PADDING)));
      int[] newPositions = new int[rows];
      for (int place = handedOn; place < rows; place++) {
        newPositions[sorted[place]] = place - handedOn;
      }
      waiting.forEach(source -> source.last = newPositions[source.last]);
    }
    pool.flush();
    missingBytes = 0;
    kept.forEach(segment -> add(segment, 0));
  }

  private void add(byte[] segment, int start) {
    int first = pool.rows();
    pool.read(segment, start);
    Column[] columns = pool.columns();
    for (int row = first; order.cutsKeys() && row < pool.rows(); row++) {
      missingBytes += order.missingBytes(columns, row);
    }
  }

  private long weight() {
    return pool.weight() + missingBytes;
  }
}
