package io.rowview.engine.text;

import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import java.util.List;

/** What sets one text format apart. */
public abstract sealed class Dialect permits CsvDialect, JsonDialect {
  /** The cells of a row's fields. */
  abstract List<Cell> cellsOf(Shape row, Budget budget);

  /** The row's cells lie in the text from {@code start} on. */
  abstract void endRow(int start, Text out);
}
