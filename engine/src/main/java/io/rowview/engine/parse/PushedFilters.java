package io.rowview.engine.parse;

import io.rowview.engine.column.Column;
import io.rowview.engine.view.RowView;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.StructFilters;
import org.apache.spark.sql.types.StructType;

/** Asks Spark's pushed filters about a clean record, as Spark's parser would. */
final class PushedFilters {
  private final StructFilters filters;
  private final int[] referenced;
  private final RowView view = new RowView();

  /** Each filter must refer to a column. */
  PushedFilters(StructFilters filters, StructType schema) {
    this.filters = filters;
    referenced =
        Arrays.stream(filters.filters())
            .flatMap(filter -> Arrays.stream(filter.references()))
            .mapToInt(schema::fieldIndex)
            .distinct()
            .sorted()
            .toArray();
  }

  /** A filter on a field that a JSON record leaves out is never asked. */
  boolean drops(Column[] columns, int row, RecordParser parser) {
    filters.reset();
    view.at(columns, row);
    for (int column : referenced) {
      if (parser.wasPresent(column) && filters.skipRow(view, column)) {
        return true;
      }
    }
    return false;
  }
}
