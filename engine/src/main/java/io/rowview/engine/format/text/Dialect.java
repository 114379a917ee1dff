package io.rowview.engine.format.text;

import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import java.util.List;
import java.util.function.BiConsumer;

/** What sets one text format apart. */
public abstract sealed class Dialect permits CsvDialect, JsonDialect {
  /** Goes up with each value that Spark's code renders. */
  long stockValues;

  final Renderer byStock(StockText stock, BiConsumer<String, Text> writer) {
    return new StockRenderer(
        stock,
        (text, out) -> {
          stockValues++;
          writer.accept(text, out);
        });
  }

  /** The cells of a row's fields. */
  abstract List<Cell> cellsOf(Shape row, Budget budget);

  /** The row's cells lie in the text from {@code start} on. */
  abstract void endRow(int start, Text out);
}
