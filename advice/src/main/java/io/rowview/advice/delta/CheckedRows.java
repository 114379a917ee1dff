package io.rowview.advice.delta;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.NestedField;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.view.RowView;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;

/**
 * Lets only those rows through that Delta's own check has passed, or that it is sure to. A row that
 * fails throws Delta's own error.
 */
final class CheckedRows implements RowSink {
  private final UnaryOperator<InternalRow> check;
  private final Optional<List<NestedField>> required;
  private final RowSink sink;
  private final RowView view = new RowView();

  /** If the required fields are given, no row without a null in one of them can fail. */
  CheckedRows(
      UnaryOperator<InternalRow> check, Optional<List<NestedField>> required, RowSink sink) {
    this.check = check;
    this.required = required;
    this.sink = sink;
  }

  @Override
  public void write(InternalRow row) {
    sink.write(check.apply(row));
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    int passed = required.isPresent() ? firstNull(required.get(), columns, from, to) : from;
    try {
      for (; passed < to; passed++) {
        InternalRow unused = check.apply(view.at(columns, passed));
      }
    } finally {
      // Stock has written the rows before a bad one, so an error of theirs comes first.
      if (passed > from) {
        sink.write(columns, from, passed);
      }
    }
  }

  private static int firstNull(List<NestedField> fields, Column[] columns, int from, int to) {
    int first = to;
    for (NestedField field : fields) {
      int at = field.mayBeNullIn(columns) ? from : first;
      while (at < first && !field.isNullIn(columns, at)) {
        at++;
      }
      first = at;
    }
    return first;
  }
}
