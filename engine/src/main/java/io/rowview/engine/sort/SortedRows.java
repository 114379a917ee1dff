package io.rowview.engine.sort;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.source.Sort;
import io.rowview.engine.source.SortInput;
import io.rowview.engine.source.Source;
import io.rowview.engine.task.Task;
import io.rowview.engine.task.TaskCounters;
import io.rowview.engine.view.RowView;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Reason;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/** The input of a sort, sorted in columns in that sort's place. */
public final class SortedRows implements Source {
  private static final int ROWS_AT_ONCE = 2048;

  private final Task task;
  private final SortInput input;
  private final Sort sort;
  private @Nullable Sorter sorter;
  private @Nullable UnsafeProjection toUnsafe;
  private @Nullable InternalRow pulled;
  private long nanos;

  private final Iterator<InternalRow> rows =
      new AbstractIterator<>() {
        /**
         * The first call reads the whole input, as in stock, so an error arises at the same place.
         */
        @Override
        public boolean hasNext() {
          return sorter().hasRows();
        }

        @Override
        public InternalRow next() {
          // A single row is too quick to be timed.
          sorter().writeNext(asUnsafeRows(row -> pulled = row), 1);
          endIfEmpty();
          return Objects.requireNonNull(pulled);
        }
      };

  /** The sort must have passed {@link SortKeys#refusalOfOrder}. */
  public SortedRows(Task task, SortInput input) {
    this.task = task;
    this.input = input;
    this.sort = input.sort();
  }

  @Override
  public Iterator<InternalRow> rows() {
    return rows;
  }

  @Override
  public boolean mayGiveColumns() {
    return true;
  }

  @Override
  public void drain(ReadRequest request) {
    if (!request.takesColumns()
        || !DataType.equalsStructurally(sort.schema(), request.schema(), true)) {

      request.writeAll(rows);
      return;
    }
    RowSink sink =
        request.stockRows().map(this::asUnsafeRows).map(request.sink()::and).orElse(request.sink());
    RowSink untimed = RowSink.timed(sink, inSink -> nanos -= inSink);
    while (rows.hasNext()) {
      timed(() -> sorter().writeNext(untimed, ROWS_AT_ONCE));
      endIfEmpty();
    }
  }

  /** Columns and large rows lie in buffers that outlive the call, up to the sorter's next. */
  private RowSink asUnsafeRows(Consumer<InternalRow> consumer) {
    if (toUnsafe == null) {
      toUnsafe = UnsafeProjection.create(sort.schema());
    }
    UnsafeProjection projection = toUnsafe;
    return RowSink.of(RowView.rowByRow(row -> consumer.accept(projection.apply(row))), consumer);
  }

  private Sorter sorter() {
    if (sorter == null) {
      sorter = new Sorter(sort, task.budget());
      fill(sorter);
    }
    return sorter;
  }

  private void fill(Sorter empty) {
    boolean takesColumns = input.mayGiveColumns(sort.schema());
    if (!takesColumns) {
      task.declined(Patch.VIEWS, Reason.NOT_PASS_THROUGH, "no scan's batches feed the sort");
    }
    RowSink timed =
        RowSink.timed(empty, spent -> task.counters().spent(TaskCounters.Phase.GROUP, spent));
    try {
      input.drain(
          new ReadRequest(task, takesColumns, sort.schema(), RowSink.of(timed, empty::write)));
    } finally {
      // Stock would have met a failing key in these rows before any later failure of the input.
      empty.flush();
    }
    timed(empty::finish);
    endIfEmpty();
  }

  private void timed(Runnable work) {
    long start = System.nanoTime();
    sort.countingSpills(work);
    nanos += System.nanoTime() - start;
  }

  private void endIfEmpty() {
    Sorter filled = sorter();
    if (!filled.hasRows()) {
      task.counters().spent(TaskCounters.Phase.GROUP, nanos);
      sort.took(nanos, filled.peakBytes());
      task.counters().fellBack(Patch.GROUP, filled.rowsLeftToSpark());
      filled.close();
    }
  }
}
