package io.rowview.engine.sort;

import io.rowview.engine.column.Column;
import io.rowview.engine.spill.LargeRows;
import io.rowview.engine.spill.PagedInts;
import io.rowview.engine.spill.RecordStore;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.sql.types.StructType;

/**
 * Gives ties the order of Spark's radix sort, where that has met a null. The rows that have a key
 * get new tiebreaks, in the order of the {@link RadixQueue} and above those of all other rows.
 */
final class RadixTiebreaks {
  private static final int NULL_KEY = -1;

  private final KeyedRows keyed;
  private final ColumnSort columnSort;
  private final LargeRows largeRows;
  private long nullKeys;

  RadixTiebreaks(KeyedRows keyed, ColumnSort columnSort, LargeRows largeRows) {
    this.keyed = keyed;
    this.columnSort = columnSort;
    this.largeRows = largeRows;
  }

  void countNullKeys(Column[] stored, int from, int to) {
    Column key = stored[keyed.firstKey()];
    for (int row = from; key.hasNulls && row < to; row++) {
      nullKeys += key.nulls[row];
    }
  }

  /** Comes after all of the input, which had this many rows. */
  void reissueIfNeeded(long rows, RecordStore store, StructType schema) {
    long bytes = StockSize.ofStored(columnSort.bytes() + largeRows.bytes(), schema);
    if (nullKeys > 0 && nullKeys < rows && store.couldHold(bytes)) {
      reissue(rows, store);
    }
  }

  private void reissue(long rows, RecordStore store) {
    TaskMemoryManager memory = TaskContext.get().taskMemoryManager();
    try (PagedInts places = new PagedInts(memory)) {
      try (RadixQueue queue = new RadixQueue(memory)) {
        if (!queue.tryAllocate(rows, places)) {
          return;
        }
        long stockBytes = markNullKeys(places);
        // The queue's own 8 bytes a row would be stock's to use.
        if (!store.couldHold(stockBytes - 2L * Integer.BYTES * rows)) {
          return;
        }
        replay(rows, queue, places);
      }
      LongUnaryOperator reissued =
          old -> {
            int place = places.get((int) KeyedRows.placeOf(old));
            return place == NULL_KEY
                ? old
                : KeyedRows.tiebreakOf(rows + place, KeyedRows.isKeptElsewhere(old));
          };
      largeRows.reissueTiebreaks(reissued);
      columnSort.drain(
          (columns, from, to) -> {
            long[] tiebreaks = columns[keyed.tiebreak].values;

            for (int row = from; row < to; row++) {
              tiebreaks[row] = reissued.applyAsLong(tiebreaks[row]);
            }
            columnSort.append(columns, IntStream.range(from, to).toArray(), to - from);
          });
    }
  }

  /** Returns the least memory that the rows would take in stock. */
  private long markNullKeys(PagedInts places) {
    StockSize size = new StockSize();
    columnSort.read(
        (columns, from, to) -> {
          size.write(Arrays.copyOf(columns, keyed.fieldCount), from, to);
          for (int row = from; row < to; row++) {
            int inInput = (int) KeyedRows.placeOf(columns[keyed.tiebreak].values[row]);
            places.set(inInput, columns[keyed.firstKey()].isNull(row) ? NULL_KEY : 0);
          }
        });
    return Math.max(size.bytes(), largeRows.bytes());
  }

  /** Gives each row that has a key its place in the queue. */
  private void replay(long rows, RadixQueue queue, PagedInts places) {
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
}
