package io.rowview.engine.read;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.read.ColumnMapping.Origin;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * Hands on a batch as columns, in windows of rows whose copies fit the task's budget. A row that
 * does not fit a window by itself, or that cannot be read, goes to Spark's own projection, which
 * makes an unsafe row of it or fails as it does in stock.
 */
public final class BatchReader {
  private static final int MOST_ROWS = 1 << 14;

  /** A window may take one such part of the budget. */
  private static final int BUDGET_PARTS = 3;

  private final Shape row;
  private final List<Origin> origins;
  private final VectorReader[] readers;
  private final Column[] emptiesAsNulls;
  private final Column[] columns;
  private final Budget buffers;
  private final long windowBytes;
  private final WindowRoom room = new WindowRoom();
  private int window = MOST_ROWS;
  private @Nullable UnsafeProjection toRow;

  public BatchReader(Shape row, ColumnMapping mapping, VectorLayouts layouts, Budget budget) {
    this.row = row;
    origins = mapping.fields();
    readers = new VectorReader[origins.size()];
    emptiesAsNulls = new Column(row).children;
    columns = new Column(row).children;
    buffers = budget.part();
    windowBytes = budget.limit() / BUDGET_PARTS;
    Budget dictionaries = budget.half();
    for (int i = 0; i < readers.length; i++) {
      Shape field = row.child(i);
      readers[i] =
          new VectorReader(
              new Shape(field.kind(), field.type(), origins.get(i).nullable(), field.children()),
              layouts,
              dictionaries);
    }
  }

  public void read(ColumnarBatch batch, RowSink sink) {
    read(batch, 0, batch.numRows(), sink);
  }

  void read(ColumnarBatch batch, int from, int to, RowSink sink) {
    for (Window left = Window.adjacent(from, to - from); left.rows() > 0; ) {
      int count = readStartOf(batch, left);
      if (count > 0) {
        sink.write(columns, 0, count);
      } else {
        sink.write(rowAt(batch, left.position(0)));
      }
      left = left.without(Math.max(1, count));
    }
    dropBuffersOverBudget();
  }

  /**
   * Reads as many of the first rows as fit, into {@link #columns}, and returns how many: 0 if the
   * first is too large, or cannot be read.
   */
  int readStartOf(ColumnarBatch batch, Window rows) {
    while (true) {
      dropBuffersOverBudget();
      int count = Math.min(window, rows.rows());
      room.reset(windowBytes);
      if (fill(batch, rows.head(count))) {
        if (windowBytes - room.left() < windowBytes / 4) {
          window = Math.min(MOST_ROWS, Math.max(window, 2 * count));
        }
        return count;
      }
      if (count == 1) {
        return 0;
      }
      window = count / 2;
    }
  }

  Column[] columns() {
    return columns;
  }

  /**
   * A getter that fails narrows the window too, until its row is alone. So the rows before it are
   * written first, and one of them may fail first, as in stock.
   */
  private boolean fill(ColumnarBatch batch, Window rows) {
    int count = rows.rows();
    try {
      for (int i = 0; i < columns.length; i++) {
        Origin origin = origins.get(i);
        Column column = readers[i].read(batch.column(origin.column()), rows, room);
        if (column == null) {
          return false;
        }
        columns[i] = origin.emptyIsNull() ? nullEmpties(column, count, emptiesAsNulls[i]) : column;
      }
      return true;
    } catch (LayoutCheck.Misread misread) {
      throw new IllegalStateException(misread.getMessage());
    } catch (Exception unreadable) {
      return false;
    }
  }

  private InternalRow rowAt(ColumnarBatch batch, int position) {
    if (toRow == null) {
      toRow = new ColumnMapping(origins).projectionTo(row);
    }
    return toRow.apply(batch.getRow(position));
  }

  void dropBuffersOverBudget() {
    long retained = 0;
    for (VectorReader reader : readers) {
      retained += reader.retainedBytes();
    }
    if (!buffers.mayKeep(retained)) {
      Arrays.stream(readers).forEach(VectorReader::dropBuffers);
    }
  }

  static Column nullEmpties(Column strings, int count, Column result) {
    Column dictionary = strings.dictionary;
    result.dictionary = dictionary;
    result.ids = strings.ids;
    result.bytes = strings.bytes;
    result.starts = strings.starts;
    result.lengths = strings.lengths;
    result.nulls = RawArrays.atLeast(result.nulls, count);
    result.hasNulls = false;
    for (int i = 0; i < count; i++) {
      boolean isNull =
          strings.isNull(i)
              || (dictionary == null ? strings.lengths[i] : dictionary.lengths[strings.ids[i]])
                  == 0;
      result.nulls[i] = (byte) (isNull ? 1 : 0);
      result.hasNulls |= isNull;
    }
    return result;
  }
}
