package io.rowview.source;

import io.rowview.column.Column;
import io.rowview.column.ColumnSink;
import io.rowview.column.Memory;
import io.rowview.column.Shape;
import io.rowview.stage.Passage;
import io.rowview.stage.Passage.Origin;
import java.util.List;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Hands on a batch as columns, in windows of rows whose copies fit a budget. */
public final class BatchReader {
  private static final int MOST_ROWS = 1 << 14;
  private static final long WINDOW_BYTES = 16L << 20;

  private final List<Origin> origins;
  private final VectorReader[] readers;
  private final Column[] emptiesAsNulls;
  private final Column[] columns;
  private final Budget budget = new Budget();
  private int window = MOST_ROWS;

  public BatchReader(Shape row, Passage passage) {
    origins = passage.fields();
    readers = new VectorReader[origins.size()];
    emptiesAsNulls = new Column(row).children;
    columns = new Column(row).children;
    for (int i = 0; i < readers.length; i++) {
      Shape field = row.child(i);
      readers[i] =
          new VectorReader(
              new Shape(field.kind(), field.type(), origins.get(i).nullable(), field.children()));
    }
  }

  public void read(ColumnarBatch batch, ColumnSink sink) {
    for (int from = 0, rows = batch.numRows(); from < rows; ) {
      int count = Math.min(window, rows - from);
      budget.reset(count == 1 ? Long.MAX_VALUE : WINDOW_BYTES);
      long granted = budget.left();
      if (!fill(batch, from, count)) {
        window = count / 2;
        continue;
      }
      if (granted - budget.left() < WINDOW_BYTES / 4) {
        window = Math.min(MOST_ROWS, Math.max(window, 2 * count));
      }
      sink.write(columns, 0, count);
      from += count;
    }
  }

  private boolean fill(ColumnarBatch batch, int from, int count) {
    for (int i = 0; i < columns.length; i++) {
      Origin origin = origins.get(i);
      Column column = readers[i].read(batch.column(origin.column()), from, count, budget);
      if (column == null) {
        return false;
      }
      columns[i] = origin.emptyIsNull() ? nullEmpties(column, count, emptiesAsNulls[i]) : column;
    }
    return true;
  }

  private static Column nullEmpties(Column strings, int count, Column result) {
    Column dictionary = strings.dictionary;
    result.dictionary = dictionary;
    result.ids = strings.ids;
    result.bytes = strings.bytes;
    result.starts = strings.starts;
    result.lengths = strings.lengths;
    result.nulls = Memory.atLeast(result.nulls, count);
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
