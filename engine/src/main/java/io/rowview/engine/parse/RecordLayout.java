package io.rowview.engine.parse;

import io.rowview.engine.column.Shape;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.StructFilters;

/**
 * How Spark's rows are made of what a parser reads.
 *
 * @param corruptColumn the place of the column for corrupt records, which no parser reads; or -1
 * @param filters those that Spark has pushed into its parser, over the other columns
 */
public record RecordLayout(Shape row, int corruptColumn, Optional<StructFilters> filters) {
  /** The row without the column for corrupt records. */
  public Shape parsed() {
    return row.select(parsedOrdinals());
  }

  int[] parsedOrdinals() {
    return IntStream.range(0, row.children().size()).filter(i -> i != corruptColumn).toArray();
  }
}
