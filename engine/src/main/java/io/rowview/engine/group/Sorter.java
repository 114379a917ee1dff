package io.rowview.engine.group;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.order.BlockSort;
import io.rowview.engine.read.Picker;
import io.rowview.engine.read.RowGatherer;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.TaskContext;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * Sorts rows in columns, into the order that Spark's sort gives where it does not spill. It holds
 * its memory until it is closed or the task ends.
 */
public final class Sorter implements RowSink, AutoCloseable {
  private final StructType schema;
  private final boolean usesRadix;
  private final RecordStore store;
  private final KeyedRows keyed;
  private final Budget budget;
  private final Ranges ranges;
  private final RowGatherer gatherer;
  private final BlockSort blockSort;
  private final Picker[] pickers;
  private final Column[] picked;

  /** By ticket. Columns would take many times their size, so only their keys are sorted. */
  private final Map<Long, Run> largeRows = new HashMap<>();

  private @Nullable UnsafeProjection toUnsafe;
  private Run input;
  private long nullKeys;
  private long rowsLeft;
  private Column[] block = {};
  private int[] sorted = {};
  private int blockRows;
  private int handedOn;

  /** The sort must have passed {@link SortKeys#refusalOfOrder}. */
  public Sorter(Sort sort, Budget budget) {
    TaskContext task = TaskContext.get();
    schema = sort.schema();
    Shape row = Shape.of(schema).orElseThrow();
    usesRadix = sort.usesRadix();
    keyed = new KeyedRows(sort);
    store = new RecordStore(task);
    this.budget = budget.part();
    ranges = new Ranges(keyed, store, this.budget);
    input = ranges.newRun();
    gatherer = new RowGatherer(row, RowSink.of(this::keep, this::keepLarge), this.budget);
    blockSort = new BlockSort(keyed.order);
    pickers = row.children().stream().map(Picker::new).toArray(Picker[]::new);
    picked = new Column[pickers.length];
    TaskCompletionListener release = ended -> close();
    task.addTaskCompletionListener(release);
  }

  @Override
  public void write(InternalRow row) {
    gatherer.add(row);
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    gatherer.flush();
    keep(columns, from, to);
  }

  /** Computes the keys of the rows that are still held back, which may fail. */
  public void flush() {
    gatherer.flush();
  }

  /** Ends the input. */
  public void finish() {
    flush();
    gatherer.close();
    rowsLeft = input.rows();
    if (nullKeys > 0 && nullKeys < rowsLeft) {
      reissueTickets();
    }
    if (rowsLeft > 0) {
      ranges.begin(input);
    }
  }

  public boolean hasRows() {
    return rowsLeft > 0;
  }

  /** Writes the next rows, at least one, in one call. */
  public void writeNext(RowSink sink, int mostRows) {
    if (handedOn == blockRows) {
      ranges.nextBlock(this::sortBlock);
    }
    int first = handedOn;
    int count = Math.min(mostRows, blockRows - first);
    Run large = largeRows.remove(ticketAt(first));
    for (int i = 1; large == null && !largeRows.isEmpty() && i < count; i++) {
      count = largeRows.containsKey(ticketAt(first + i)) ? i : count;
    }
    count = large == null ? count : 1;
    handedOn += count;
    rowsLeft -= count;
    if (large != null) {
      large.drainTo(sink);
      return;
    }
    for (int i = 0; i < picked.length; i++) {
      picked[i] = pickers[i].pick(block[i], sorted, first, count, 0);
    }
    sink.write(picked, 0, count);
  }

  public long peakBytes() {
    return store.peak();
  }

  @Override
  public void close() {
    budget.close();
    store.close();
  }

  private void keep(Column[] columns, int from, int to) {
    if (from < to) {
      append(keyed.of(columns, from, to), from, to);
    }
  }

  private void keepLarge(InternalRow row) {
    if (toUnsafe == null) {
      toUnsafe = UnsafeProjection.create(schema);
    }
    Run run = new Run(store, schema.length(), null);
    run.append(row instanceof UnsafeRow unsafe ? unsafe : toUnsafe.apply(row));
    largeRows.put(input.rows(), run);
    append(keyed.keysOf(row), 0, 1);
  }

  private void append(Column[] stored, int from, int to) {
    Column key = stored[keyed.firstKey()];
    for (int row = from; usesRadix && key.hasNulls && row < to; row++) {
      nullKeys += key.nulls[row];
    }
    ranges.append(stored, from, to, input);
    store.spillIfDue(to - from);
  }

  /** Rows with a key get tickets in the order of the {@link RadixQueue}, above all others. */
  private void reissueTickets() {
    TaskMemoryManager memory = TaskContext.get().taskMemoryManager();
    long queued = rowsLeft - nullKeys;
    try (PagedInts places = new PagedInts(memory)) {
      try (RadixQueue queue = new RadixQueue(memory)) {
        if (!queue.tryAllocate(queued, places)) {
          return;
        }
        replay(queue);
        for (int place = 0; place < queued; place++) {
          places.set(queue.rowAt(place), place);
        }
      }
      Run reissued = ranges.newRun();
      int[] next = {0};
      ranges.read(
          input,
          true,
          (columns, from, to) -> {
            long[] tickets = columns[keyed.ticket].values;
            for (int row = from; row < to; row++) {
              if (!columns[keyed.firstKey()].isNull(row)) {
                tickets[row] = reissue(tickets[row], rowsLeft + places.get(next[0]++));
              }
            }
            ranges.append(columns, from, to, reissued);
          });
      input = reissued;
    }
  }

  private void replay(RadixQueue queue) {
    int[] next = {0};
    ranges.read(
        input,
        false,
        (columns, from, to) -> {
          for (int row = from; row < to; row++) {
            if (columns[keyed.firstKey()].isNull(row)) {
              queue.makeRoomForNull();
            } else {
              queue.add(next[0]++);
            }
          }
        });
  }

  private long reissue(long old, long ticket) {
    Run large = largeRows.isEmpty() ? null : largeRows.remove(old);
    if (large != null) {
      largeRows.put(ticket, large);
    }
    return ticket;
  }

  private void sortBlock(Column[] columns, int from, int to) {
    block = columns;
    sorted = blockSort.sort(columns, to);
    blockRows = to;
    handedOn = from;
  }

  private long ticketAt(int place) {
    return block[keyed.ticket].values[sorted[place]];
  }
}
