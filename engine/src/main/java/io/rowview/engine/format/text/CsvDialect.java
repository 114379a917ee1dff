package io.rowview.engine.format.text;

import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** CSV, as Spark has its univocity writer write it. The header is left to that writer. */
public final class CsvDialect extends Dialect {
  /** Spark's own writer, for single cells. */
  public interface StockCells {
    String of(@Nullable String value, boolean firstColumn);
  }

  private final CsvSettings settings;
  private final Optional<TimePatterns> times;
  private final StockText values;
  private final StockCells cells;
  private final Text lineSeparator;

  /** The values' text is not yet quoted. */
  public CsvDialect(
      CsvSettings settings, Optional<TimePatterns> times, StockText values, StockCells cells) {
    this.settings = settings;
    this.times = times;
    this.values = values;
    this.cells = cells;
    this.lineSeparator = Text.of(settings.lineSeparator());
  }

  @Override
  List<Cell> cellsOf(Shape row, Budget budget) {
    return Stream.concat(
            row.children().stream().limit(1).map(maker(true, budget)),
            row.children().stream().skip(1).map(maker(false, budget)))
        .toList();
  }

  /** Spark leaves an empty line out. */
  @Override
  void endRow(int start, Text out) {
    if (out.size > start) {
      out.put(lineSeparator);
    }
  }

  private Function<Shape, Cell> maker(boolean first, Budget budget) {
    CsvQuoting quoting =
        new CsvQuoting(
            settings,
            first,
            value -> {
              stockValues++;
              return cells.of(value, first);
            });
    Scalars scalars = new Scalars(times, quoting, quoting.mayQuoteNumbers());
    String prefix = first ? "" : settings.delimiter();
    String ofNull = prefix + cells.of(null, first);
    return shape ->
        new Cell(prefix, scalars.of(shape, byStock(values, quoting::put)), ofNull, budget);
  }
}
