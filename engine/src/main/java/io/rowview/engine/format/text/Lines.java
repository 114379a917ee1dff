package io.rowview.engine.format.text;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.view.RowView;
import io.rowview.runtime.Log;
import java.io.IOException;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * Turns columns into lines of text. It holds no row between calls, so the files of one thread share
 * it.
 */
final class Lines {
  private static final int[] ALL_ROWS = IntStream.range(0, RowSlots.MOST).toArray();

  private static final int GUESSED_ROWS = 1024;

  private final Dialect dialect;
  private final Cell[] cells;
  private final TextEstimate estimate;
  private final RowSlots slots;
  private final LongConsumer stockRows;
  private final LongConsumer stockValues;
  private final long[] extras = new long[GUESSED_ROWS];
  private final int[] positions = new int[RowSlots.MOST];
  private final RowView view = new RowView();

  /** The two counters are told what is left to Spark's code. */
  Lines(
      Dialect dialect, Shape row, Budget budget, LongConsumer stockRows, LongConsumer stockValues) {
    this.estimate = new TextEstimate(row);
    this.slots = new RowSlots(estimate.commonBytes(), budget);
    this.stockRows = stockRows;
    this.stockValues = stockValues;
    this.dialect = dialect;
    this.cells = dialect.cellsOf(row, budget).toArray(Cell[]::new);
  }

  void write(Column[] columns, int from, int to, TextFile file) throws IOException {
    int next = from;
    while (next < to && file.needsRow()) {
      file.write(view.at(columns, next++));
    }
    for (; next < to; next += GUESSED_ROWS) {
      int rows = Math.min(to - next, GUESSED_ROWS);
      estimate.extrasOf(columns, next, rows, extras);
      for (int done = 0; done < rows; ) {
        done += writeSome(columns, next + done, slots.begin(extras, done, rows), file);
      }
    }
    slots.shrinkIfIdle();
  }

  /** For a row that is too long for us, or that fails. Spark's writer may stream it. */
  void leaveToSpark(InternalRow row, TextFile file) {
    stockRows.accept(1);
    file.write(row);
  }

  /**
   * Returns how many rows it wrote, which is 0 if their slots must be begun anew. A row that fails
   * is found by going on singly.
   */
  private int writeSome(Column[] columns, int from, int rows, TextFile file) throws IOException {
    if (rows == 0) {
      leaveToSpark(view.at(columns, from), file);
      return 1;
    }
    dialect.stockValues = 0;
    Exception failure = tryFill(columns, from, rows);
    if (failure == null) {
      if (!slots.tryJoin()) {
        return 0;
      }
      file.write(slots.text.bytes, slots.ends, rows);
      stockValues.accept(dialect.stockValues);
      return rows;
    }
    if (rows > 1) {
      slots.widenFully();
      return 0;
    }
    leaveToSpark(view.at(columns, from), file);
    if (!(failure instanceof Text.TooLong)) {
      // Its message could hold the user's data.
      Log.warnOnce(
          "text encoder",
          "Spark has written a row on which the text encoder failed with "
              + failure.getClass().getName());
    }
    return 1;
  }

  /** Returns what went wrong, if anything. Spark's code throws checked exceptions undeclared. */
  private @Nullable Exception tryFill(Column[] columns, int from, int rows) {
    for (int row = 0; row < rows; row++) {
      positions[row] = from + row;
    }
    try {
      for (int i = 0; i < cells.length; i++) {
        cells[i].putAll(columns[i], positions, ALL_ROWS, rows, slots);
      }
      for (int row = 0; row < rows; row++) {
        slots.text.size = slots.ends[row];
        dialect.endRow(slots.startOf(row), slots.text);
        slots.ends[row] = slots.text.size;
      }
      return null;
    } catch (Exception failure) {
      return failure;
    }
  }
}
