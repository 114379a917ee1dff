package io.rowview.engine.read;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/**
 * Does to rows and columns what a projection does that only chooses fields and turns empty strings
 * into nulls.
 */
public final class MappedRows implements RowSink {
  private final List<ColumnMapping.Origin> origins;
  private final Shape row;
  private final RowSink sink;
  private final boolean keepsFields;
  private final int[] strings;
  private final Column[] emptiesAsNulls;
  private final Column[] columns;
  private @Nullable UnsafeProjection projection;

  /** The shape is that of the result, and the input has this many fields. */
  public MappedRows(Shape row, ColumnMapping mapping, int inputFields, RowSink sink) {
    this.origins = mapping.fields();
    this.row = row;
    this.sink = sink;
    keepsFields =
        inputFields == origins.size()
            && IntStream.range(0, inputFields).allMatch(i -> origins.get(i).column() == i);
    strings =
        IntStream.range(0, origins.size()).filter(i -> origins.get(i).emptyIsNull()).toArray();
    emptiesAsNulls = new Column(row).children;
    columns = new Column[origins.size()];
  }

  /** A row that the projection would only copy goes on as it is. */
  @Override
  public void write(InternalRow input) {
    sink.write(
        keepsFields && input instanceof UnsafeRow unsafe && !hasEmptyString(unsafe)
            ? input
            : project(input));
  }

  @Override
  public void write(Column[] input, int from, int to) {
    for (int i = 0; i < columns.length; i++) {
      Column column = input[origins.get(i).column()];
      columns[i] =
          origins.get(i).emptyIsNull()
              ? BatchReader.nullEmpties(column, to, emptiesAsNulls[i])
              : column;
    }
    sink.write(columns, from, to);
  }

  /** What Spark's own projection makes of a row. */
  private UnsafeRow project(InternalRow input) {
    if (projection == null) {
      projection = new ColumnMapping(origins).projectionTo(row);
    }
    return projection.apply(input);
  }

  private boolean hasEmptyString(UnsafeRow input) {
    for (int ordinal : strings) {
      // The lower half of a string's word is its length.
      if (!input.isNullAt(ordinal) && (int) input.getLong(ordinal) == 0) {
        return true;
      }
    }
    return false;
  }
}
