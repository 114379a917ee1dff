package io.rowview.engine.spill;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.view.RowView;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;

/** Drains runs, one after another, as reused unsafe rows such as Spark's sorter gives. */
public final class RunRows extends AbstractIterator<InternalRow> implements RowSink {
  private final Iterator<Run> runs;
  private final StructType schema;
  private final RowView view = new RowView();
  private @Nullable UnsafeProjection toUnsafe;
  private Run.@Nullable Cursor cursor;
  private long leftInRun;

  /** What the latest record held: a row, or else columns. */
  private @Nullable InternalRow row;

  private Column[] columns = {};
  private int position;
  private int end;

  public RunRows(List<Run> runs, StructType schema) {
    this.schema = schema;
    this.runs = runs.iterator();
  }

  @Override
  public boolean hasNext() {
    return leftInRun > 0 || runs.hasNext();
  }

  @Override
  public InternalRow next() {
    if (cursor == null || leftInRun == 0) {
      Run run = runs.next();
      cursor = run.cursor(this, true);
      leftInRun = run.rows();
    }
    if (position == end) {
      cursor.next();
      cursor.flush();
    }
    if (--leftInRun == 0) {
      cursor.close();
    }
    if (position == end) {
      return Objects.requireNonNull(row);
    }
    if (toUnsafe == null) {
      toUnsafe = UnsafeProjection.create(schema);
    }
    return toUnsafe.apply(view.at(columns, position++));
  }

  @Override
  public void write(InternalRow next) {
    row = next;
  }

  @Override
  public void write(Column[] next, int from, int to) {
    columns = next;
    position = from;
    end = to;
  }
}
