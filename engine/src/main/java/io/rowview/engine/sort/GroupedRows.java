package io.rowview.engine.sort;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.source.Sort;
import io.rowview.engine.source.SortInput;
import io.rowview.engine.source.Source;
import io.rowview.engine.task.Task;
import io.rowview.engine.task.TaskCounters;
import io.rowview.matrix.Patch;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/** The input of a sort, grouped by its keys in that sort's place. */
public final class GroupedRows implements Source {
  private final Task task;
  private final StructType schema;
  private final SortInput input;
  private final boolean takesColumns;
  private @Nullable GroupedOutput groups;
  private @Nullable Iterator<InternalRow> pulled;

  private final Iterator<InternalRow> rows =
      new AbstractIterator<>() {
        /**
         * The first call reads the whole input, as in stock, so an error arises at the same place.
         */
        @Override
        public boolean hasNext() {
          return pulled == null ? !groups().isEmpty() : pulled.hasNext();
        }

        @Override
        public InternalRow next() {
          if (pulled == null) {
            pulled = groups().asRows();
          }
          return pulled.next();
        }
      };

  /** The sort must have passed {@link SortKeys#refusalOfGroups}. */
  public GroupedRows(Task task, StructType schema, SortInput input, boolean takesColumns) {
    this.task = task;
    this.schema = schema;
    this.input = input;
    this.takesColumns = takesColumns;
  }

  @Override
  public Iterator<InternalRow> rows() {
    return rows;
  }

  @Override
  public boolean mayGiveColumns() {
    return takesColumns;
  }

  @Override
  public void drain(ReadRequest request) {
    groups()
        .asRuns()
        .filter(
            unused ->
                pulled == null
                    && request.stockRows().isEmpty()
                    && (request.takesColumns() || !takesColumns))
        .ifPresentOrElse(
            runs -> runs.forEach(request.sink()::writeGroup), () -> request.writeAll(rows));
  }

  /** The grouper's memory and spill file go when the task ends, however it ends. */
  private GroupedOutput groups() {
    if (groups != null) {
      return groups;
    }
    Sort sort = input.sort();
    Grouper grouper =
        takesColumns
            ? Grouper.ofColumns(schema, sort, task.budget())
            : Grouper.ofRows(schema, sort, task.budget());
    // Single rows are too quick to be timed.
    RowSink timed = RowSink.of(RowSink.timed(grouper, this::spent), grouper::write);
    input.drain(new ReadRequest(task, takesColumns, schema, takesColumns ? timed : grouper));
    long start = System.nanoTime();
    sort.countingSpills(() -> groups = grouper.finish());
    long nanos = System.nanoTime() - start;
    spent(nanos);
    sort.took(nanos, grouper.peakBytes());
    task.counters().fellBack(Patch.GROUP, Objects.requireNonNull(groups).rowsLeftToSpark());
    return groups;
  }

  private void spent(long nanos) {
    task.counters().spent(TaskCounters.Phase.GROUP, nanos);
  }
}
