package io.rowview.engine.sort;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.read.RowGatherer;
import io.rowview.engine.source.Sort;
import io.rowview.engine.spill.LargeRows;
import io.rowview.engine.spill.RecordStore;
import io.rowview.engine.view.RowView;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.apache.spark.TaskContext;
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
 * StockSorter}, whose output is merged with the others. So do all rows, if the first ones turn out
 * to be mostly long values.
 */
public final class Sorter implements RowSink, AutoCloseable {
  /**
   * A sort in columns copies each byte ten times, and Spark's once. That costs about half a
   * nanosecond a byte, which values of this mean length no longer repay.
   */
  private static final int LONG_VALUE_BYTES = 512;

  private static final int[] FIRST_POSITION = {0};

  /** Where rows go whose keys are not long. */
  private enum Choice {
    OPEN,
    COLUMNS,
    STOCK
  }

  private final StructType schema;
  private final RecordStore store;
  private final KeyedRows keyed;
  private final Budget budget;
  private final ColumnSort columnSort;
  private final LargeRows largeRows;
  private final StockSorter stock;
  private final RowGatherer gatherer;
  private final @Nullable RadixTiebreaks radixTiebreaks;
  private @Nullable UnsafeProjection toUnsafe;
  private int[] positions = {};
  private long rows;
  private Choice choice = Choice.OPEN;
  private @Nullable SorterOutput output;

  /** The sort must have passed {@link SortKeys#refusalOfOrder}. */
  public Sorter(Sort sort, Budget budget) {
    TaskContext task = TaskContext.get();
    schema = sort.schema();
    Shape row = Shape.of(schema).orElseThrow();
    keyed = new KeyedRows(sort);
    store = new RecordStore(task);
    this.budget = budget.part();
    columnSort = new ColumnSort(keyed, store, this.budget);
    largeRows = new LargeRows(store, schema.length());
    stock = new StockSorter(sort);
    gatherer = new RowGatherer(row, RowSink.of(this::keep, this::keepLarge), this.budget);
    radixTiebreaks = sort.usesRadix() ? new RadixTiebreaks(keyed, columnSort, largeRows) : null;
    TaskCompletionListener release = ended -> close();
    task.addTaskCompletionListener(release);
  }

  @Override
  public void write(InternalRow row) {
    if (choice == Choice.STOCK) {
      gatherer.flush();
      keepLarge(row);
    } else {
      gatherer.add(row);
    }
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
    if (radixTiebreaks != null && choice != Choice.STOCK) {
      radixTiebreaks.reissueIfNeeded(rows, store, schema);
    }
    output = new SorterOutput(keyed, columnSort.finish(), largeRows, stock);
  }

  public boolean hasRows() {
    return output != null && output.hasRows();
  }

  /** Writes the next rows, at least one, in one call. */
  public void writeNext(RowSink sink, int mostRows) {
    Objects.requireNonNull(output, "the input has not ended").writeNext(sink, mostRows);
  }

  public long peakBytes() {
    return store.peak() + stock.peakBytes();
  }

  /** The rows that a sorter of Spark's has been given. */
  public long rowsLeftToSpark() {
    return stock.rows();
  }

  @Override
  public void close() {
    stock.close();
    if (output != null) {
      output.close();
    }
    budget.close();
    store.close();
  }

  private void keep(Column[] columns, int from, int to) {
    long firstPlace = rows;
    rows += to - from;
    Column[] stored = keyed.of(columns, from, to, firstPlace);
    countNullKeys(stored, from, to);
    int count = chooseRows(stored, from, to);
    IntPredicate keepsApart =
        row -> {
          UnsafeRow unsafe = unsafeAt(columns, row);
          keepApart(
              unsafe, keyed.keysOf(unsafe, KeyedRows.tiebreakOf(firstPlace + row - from, true)));
          return true;
        };
    if (count > 0) {
      columnSort.append(stored, positions, count, keepsApart);
    }
    chooseIfDue();
    store.spillIfDue(count);
  }

  /**
   * Hands on the rows for Spark's sorter, lists the others' positions, and returns their number.
   */
  private int chooseRows(Column[] stored, int from, int to) {
    long longest = keyed.longestKey(stored, from, to);
    boolean allShort = longest <= KeyedRows.LONGEST_KEY;
    columnSort.expectKeysOf(Math.min(longest, KeyedRows.LONGEST_KEY));
    positions = RawArrays.atLeast(positions, to - from);
    int count = 0;
    for (int row = from; row < to; row++) {
      if (choice != Choice.STOCK
          && (allShort || keyed.longestKey(stored, row, row + 1) <= KeyedRows.LONGEST_KEY)) {
        positions[count++] = row;
      } else {
        leaveToSpark(unsafeAt(stored, row), stored, row);
      }
    }
    return count;
  }

  private void keepLarge(InternalRow row) {
    UnsafeRow unsafe = unsafe(row);
    Column[] keys = keyed.keysOf(unsafe, KeyedRows.tiebreakOf(rows++, true));
    long longest = keyed.longestKey(keys, 0, 1);
    if (choice == Choice.STOCK || longest > KeyedRows.LONGEST_KEY) {
      leaveToSpark(unsafe, keys, 0);
      return;
    }
    countNullKeys(keys, 0, 1);
    columnSort.expectKeysOf(longest);
    keepApart(unsafe, keys);
    chooseIfDue();
    store.spillIfDue(1);
  }

  private void leaveToSpark(UnsafeRow row, Column[] keys, int position) {
    if (stock.rows() == 0 && choice != Choice.STOCK) {
      store.releaseIfEmpty();
    }
    stock.add(row, keyed.order.prefix(keys, position), keys[keyed.firstKey()].isNull(position));
  }

  /** The choice is made when the rows outgrow one block, and so would be dealt. */
  private void chooseIfDue() {
    if (choice != Choice.OPEN) {
      return;
    }
    long bytes = columnSort.bytes() + largeRows.bytes();
    if (!columnSort.isInInputOrder()) {
      choice = Choice.COLUMNS;
    } else if (bytes > columnSort.blockWeight) {
      choice = bytes / columnSort.positions() < LONG_VALUE_BYTES ? Choice.COLUMNS : Choice.STOCK;
    }
    if (choice == Choice.STOCK) {
      columnSort.drain(
          (columns, from, to) -> {
            for (int row = from; row < to; row++) {
              long tiebreak = columns[keyed.tiebreak].values[row];
              boolean large = KeyedRows.isKeptElsewhere(tiebreak);
              leaveToSpark(large ? largeRows.take(tiebreak) : unsafeAt(columns, row), columns, row);
            }
          });
      store.releaseIfEmpty();
    }
  }

  private void keepApart(UnsafeRow row, Column[] keys) {
    columnSort.makeRoom(row.getSizeInBytes());
    largeRows.add(keys[keyed.tiebreak].values[0], row);
    columnSort.append(keys, FIRST_POSITION, 1);
  }

  private void countNullKeys(Column[] stored, int from, int to) {
    if (radixTiebreaks != null) {
      radixTiebreaks.countNullKeys(stored, from, to);
    }
  }

  private UnsafeRow unsafeAt(Column[] columns, int row) {
    return unsafe(new RowView().at(columns, row));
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
}
