package io.rowview.engine.group;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Memory;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.group.SortedBlocks.Block;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.read.Picker;
import io.rowview.engine.read.RowGatherer;
import io.rowview.engine.view.RowView;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import org.apache.spark.TaskContext;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * Sorts rows into the order that Spark's sort gives where it does not spill. It holds its memory
 * until it is closed or the task ends.
 *
 * <p>Most rows are sorted in columns, by a {@link ColumnSort}. Of a large row only the keys go
 * there, and the row waits in {@link LargeRows}. A row with a long key goes to a {@link
 * StockSorter}, whose output is merged with the others.
 */
public final class Sorter implements RowSink, AutoCloseable {
  private static final int NULL_KEY = -1;
  private static final int[] FIRST_POSITION = {0};

  private final StructType schema;
  private final boolean usesRadix;
  private final RecordStore store;
  private final KeyedRows keyed;
  private final Budget budget;
  private final ColumnSort columnSort;
  private final LargeRows largeRows;
  private final StockSorter longKeys;
  private final RowGatherer gatherer;
  private final Picker[] pickers;
  private final Column[] picked;
  private final RowView view = new RowView();
  private @Nullable UnsafeProjection toUnsafe;
  private int[] positions = {};
  private long rows;
  private long nullKeys;

  private @Nullable SortedBlocks blocks;
  private Block block = new Block(new Column[0], positions, 0);
  private int handedOn;

  /** The keys of the next row of {@link #longKeys}, once they have been asked for. */
  private Column @Nullable [] nextLongKeys;

  /** The sort must have passed {@link SortKeys#refusalOfOrder}. */
  public Sorter(Sort sort, Budget budget) {
    TaskContext task = TaskContext.get();
    schema = sort.schema();
    Shape row = Shape.of(schema).orElseThrow();
    usesRadix = sort.usesRadix();
    keyed = new KeyedRows(sort);
    store = new RecordStore(task);
    this.budget = budget.part();
    columnSort = new ColumnSort(keyed, store, this.budget);
    largeRows = new LargeRows(store, schema.length());
    longKeys = new StockSorter(sort);
    gatherer = new RowGatherer(row, RowSink.of(this::keep, this::keepLarge), this.budget);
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
    toUnsafe = null;
    if (nullKeys > 0
        && nullKeys < rows
        && store.couldHold(StockSize.ofStored(columnSort.bytes() + largeRows.bytes(), schema))) {
      reissueTickets();
    }
    blocks = columnSort.finish();
  }

  public boolean hasRows() {
    return hasRowsInColumns() || longKeys.hasRows();
  }

  /** Writes the next rows, at least one, in one call. */
  public void writeNext(RowSink sink, int mostRows) {
    if (handedOn == block.rows() && hasRowsInColumns()) {
      block = Objects.requireNonNull(blocks).next();
      handedOn = 0;
    }
    int count = rowsBeforeLongKey(Math.min(mostRows, block.rows() - handedOn));
    if (count == 0) {
      nextLongKeys = null;
      sink.write(longKeys.take());
      return;
    }
    count = rowsBeforeLargeRow(count);
    if (count == 0) {
      sink.write(largeRows.take(ticketAt(handedOn++)));
      return;
    }
    for (int i = 0; i < picked.length; i++) {
      picked[i] = pickers[i].pick(block.columns()[i], block.positions(), handedOn, count, 0);
    }
    handedOn += count;
    sink.write(picked, 0, count);
  }

  public long peakBytes() {
    return store.peak() + longKeys.peakBytes();
  }

  /** The rows that a sorter of Spark's has been given. */
  public long rowsLeftToSpark() {
    return longKeys.rows();
  }

  @Override
  public void close() {
    longKeys.close();
    if (blocks != null) {
      blocks.close();
    }
    budget.close();
    store.close();
  }

  private void keep(Column[] columns, int from, int to) {
    long firstPlace = rows;
    rows += to - from;
    Column[] stored = keyed.of(columns, from, to, firstPlace);
    countNullKeys(stored, from, to);
    int count = chooseShortKeys(stored, from, to);
    List<Integer> tooLarge = new ArrayList<>();
    if (count > 0) {
      columnSort.append(stored, positions, count, tooLarge::add);
    }
    for (int row : tooLarge) {
      UnsafeRow unsafe = unsafe(view.at(columns, row));
      keepApart(unsafe, keyed.keysOf(unsafe, KeyedRows.ticketOf(firstPlace + row - from, true)));
    }
    store.spillIfDue(count);
  }

  /** Hands on the rows with a long key, lists the others' positions, and returns their number. */
  private int chooseShortKeys(Column[] stored, int from, int to) {
    long longest = keyed.longestKey(stored, from, to);
    boolean allShort = longest <= KeyedRows.LONGEST_KEY;
    columnSort.expectKeysOf(Math.min(longest, KeyedRows.LONGEST_KEY));
    positions = Memory.atLeast(positions, to - from);
    int count = 0;
    for (int row = from; row < to; row++) {
      if (allShort || keyed.longestKey(stored, row, row + 1) <= KeyedRows.LONGEST_KEY) {
        positions[count++] = row;
      } else {
        longKeys.add(unsafe(view.at(stored, row)), keyed.order.prefix(stored, row));
      }
    }
    return count;
  }

  private void keepLarge(InternalRow row) {
    UnsafeRow unsafe = unsafe(row);
    Column[] keys = keyed.keysOf(unsafe, KeyedRows.ticketOf(rows++, true));
    long longest = keyed.longestKey(keys, 0, 1);
    if (longest > KeyedRows.LONGEST_KEY) {
      longKeys.add(unsafe, keyed.order.prefix(keys, 0));
      return;
    }
    countNullKeys(keys, 0, 1);
    columnSort.expectKeysOf(longest);
    keepApart(unsafe, keys);
    store.spillIfDue(1);
  }

  private void keepApart(UnsafeRow row, Column[] keys) {
    columnSort.makeRoom(row.getSizeInBytes());
    largeRows.add(keys[keyed.ticket].values[0], row);
    columnSort.append(keys, FIRST_POSITION, 1);
  }

  private UnsafeRow unsafe(InternalRow row) {
    if (row instanceof UnsafeRow unsafe) {
      return unsafe;
    }
    if (toUnsafe == null) {
      toUnsafe = UnsafeProjection.create(schema);
    }
    return toUnsafe.apply(row);
  }

  private void countNullKeys(Column[] stored, int from, int to) {
    Column key = stored[keyed.firstKey()];
    for (int row = from; usesRadix && key.hasNulls && row < to; row++) {
      nullKeys += key.nulls[row];
    }
  }

  /** Rows with a key get tickets in the order of the {@link RadixQueue}, above all others. */
  private void reissueTickets() {
    TaskMemoryManager memory = TaskContext.get().taskMemoryManager();
    try (PagedInts places = new PagedInts(memory)) {
      try (RadixQueue queue = new RadixQueue(memory)) {
        if (!queue.tryAllocate(rows, places)) {
          return;
        }
        replay(queue, places);
      }
      LongUnaryOperator reissued =
          old -> {
            int place = places.get((int) KeyedRows.placeOf(old));
            return place == NULL_KEY
                ? old
                : KeyedRows.ticketOf(rows + place, KeyedRows.isKeptElsewhere(old));
          };
      largeRows.reissueTickets(reissued);
      columnSort.drain(
          (columns, from, to) -> {
            long[] tickets = columns[keyed.ticket].values;
            positions = Memory.atLeast(positions, to - from);
            for (int row = from; row < to; row++) {
              tickets[row] = reissued.applyAsLong(tickets[row]);
              positions[row - from] = row;
            }
            columnSort.append(columns, positions, to - from);
          });
    }
  }

  /** Gives each row of the input its place in the queue. */
  private void replay(RadixQueue queue, PagedInts places) {
    columnSort.read(
        (columns, from, to) -> {
          for (int row = from; row < to; row++) {
            int inInput = (int) KeyedRows.placeOf(columns[keyed.ticket].values[row]);
            places.set(inInput, columns[keyed.firstKey()].isNull(row) ? NULL_KEY : 0);
          }
        });
    for (int row = 0; row < rows; row++) {
      if (places.get(row) == NULL_KEY) {
        queue.makeRoomForNull();
      } else {
        queue.add(row);
      }
    }
    for (int place = 0; place < rows - nullKeys; place++) {
      places.set(queue.rowAt(place), place);
    }
  }

  private boolean hasRowsInColumns() {
    return handedOn < block.rows() || (blocks != null && blocks.hasNext());
  }

  /** How many of the block's next rows, up to this many, come before any with a long key. */
  private int rowsBeforeLongKey(int most) {
    if (most == 0 || !longKeys.hasRows()) {
      return most;
    }
    if (nextLongKeys == null) {
      nextLongKeys = keyed.keysOf(longKeys.peek(), 0);
    }
    int low = 0;
    int high = most;
    while (low < high) {
      int middle = (low + high) >>> 1;
      int position = block.positions()[handedOn + middle];
      if (keyed.order.compare(block.columns(), position, nextLongKeys, 0) < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private int rowsBeforeLargeRow(int most) {
    int count = largeRows.isEmpty() ? most : 0;
    while (count < most && !KeyedRows.isKeptElsewhere(ticketAt(handedOn + count))) {
      count++;
    }
    return count;
  }

  private long ticketAt(int place) {
    return block.columns()[keyed.ticket].values[block.positions()[place]];
  }
}
