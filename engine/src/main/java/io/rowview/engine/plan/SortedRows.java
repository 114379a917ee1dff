package io.rowview.engine.plan;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.sort.Sort;
import io.rowview.engine.sort.SortKeys;
import io.rowview.engine.sort.Sorter;
import io.rowview.engine.task.WriteTask;
import io.rowview.engine.verify.InputCheck;
import io.rowview.engine.verify.OrderCheck;
import io.rowview.engine.view.RowView;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/**
 * Stands in for the output of a sort of Spark's. It gives the same unsafe rows to whoever pulls
 * them, and columns to whoever drains it.
 */
public final class SortedRows extends AbstractIterator<InternalRow> {
  private static final int ROWS_AT_ONCE = 2048;

  private final WriteTask task;
  private final SortInput input;
  private final Sort sort;
  private final Optional<InputCheck> check;
  private final Optional<RowSink> watcher;
  private @Nullable Sorter sorter;
  private @Nullable UnsafeProjection toUnsafe;
  private @Nullable InternalRow pulled;
  private long nanos;

  SortedRows(WriteTask task, SortInput input) {
    this.task = task;
    this.input = input;
    this.sort = input.sort();
    this.check = Shape.of(sort.schema()).filter(unused -> task.verifying()).map(InputCheck::new);
    this.watcher = check.map(rows -> rows.watcher().and(OrderCheck.of(sort)));
    task.used(Patch.GROUP);
  }

  /** These rows, or their stand-in if they are those of a sort that has not begun. */
  public static Iterator<InternalRow> inPlaceOf(
      Iterator<InternalRow> rows, RowFeed feed, WriteTask task) {
    if (!task.allows(Patch.GROUP)) {
      return rows;
    }
    return feed.topSort(rows, task)
        .filter(input -> mayReplace(input.sort(), List.of(), task))
        .<Iterator<InternalRow>>map(input -> new SortedRows(task, input))
        .orElse(rows);
  }

  /** A refusal is noted in the task. The safe keys are bound, and known never to fail. */
  static boolean mayReplace(Sort sort, List<Expression> safeKeys, WriteTask task) {
    Optional<Refusal> refusal =
        SortKeys.refusalOfOrder(sort, safeKeys).or(() -> refusalOfCalls(sort, task));
    refusal.ifPresent(why -> task.declined(why, Patch.GROUP));
    return refusal.isEmpty();
  }

  /** Only in a known Iceberg is a transform sure to have no state, and not to fail. */
  private static Optional<Refusal> refusalOfCalls(Sort sort, WriteTask task) {
    Function1<Expression, Object> unknown =
        node ->
            node instanceof StaticInvoke call
                && call.staticObject().getName().startsWith("org.apache.iceberg.")
                && !task.knowsIcebergOf(call.staticObject());
    return sort.order().stream().anyMatch(key -> key.exists(unknown))
        ? Refusal.of(Reason.UNKNOWN_BUILD, "a key is computed by an Iceberg that is not known")
        : Optional.empty();
  }

  /** The first call reads the whole input, as in stock, so an error arises at the same place. */
  @Override
  public boolean hasNext() {
    return sorter().hasRows();
  }

  @Override
  public InternalRow next() {
    writeNext(asUnsafeRows(row -> pulled = row), 1);
    return Objects.requireNonNull(pulled);
  }

  /** Hands the reading all rows that have not been pulled. */
  public void drain(ReadRequest reading) {
    if (!reading.takesColumns()
        || !DataType.equalsStructurally(sort.schema(), reading.schema(), true)) {
      reading.writeAll(this);
      return;
    }
    RowSink sink =
        reading.witness().map(this::asUnsafeRows).map(reading.sink()::and).orElse(reading.sink());
    while (hasNext()) {
      writeNext(sink, ROWS_AT_ONCE);
    }
  }

  private void writeNext(RowSink sink, int mostRows) {
    Sorter filled = sorter();
    RowSink watched = watcher.map(sink::and).orElse(sink);
    if (mostRows == 1) {
      // A single row is too quick to be timed.
      filled.writeNext(watched, 1);
    } else {
      timed(() -> filled.writeNext(RowSink.timed(watched, inSink -> nanos -= inSink), mostRows));
    }
    if (!filled.hasRows()) {
      end(filled);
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
    boolean[] tookColumns = {false};
    RowSink timed = RowSink.timed(empty, spent -> task.spent(WriteTask.Phase.GROUP, spent));
    RowSink noting =
        RowSink.of(
            (columns, from, to) -> {
              tookColumns[0] = true;
              timed.write(columns, from, to);
            },
            empty::write);
    ReadRequest reading =
        new ReadRequest(task, takesColumns, sort.schema(), noting, Optional.empty());
    try {
      check.ifPresentOrElse(
          rows -> rows.expectAll(input.tee(reading)), () -> input.divert(reading));
    } finally {
      // Stock would have met a failing key in these rows before any later failure of the input.
      empty.flush();
    }
    if (!tookColumns[0]) {
      task.makesColumnsOfRows();
    }
    timed(empty::finish);
    if (!empty.hasRows()) {
      end(empty);
    }
  }

  private void timed(Runnable work) {
    long start = System.nanoTime();
    sort.countingSpills(work);
    nanos += System.nanoTime() - start;
  }

  private void end(Sorter drained) {
    task.spent(WriteTask.Phase.GROUP, nanos);
    sort.took(nanos, drained.peakBytes());
    task.fellBack(Patch.GROUP, drained.rowsLeftToSpark());
    drained.close();
    check.ifPresent(InputCheck::compare);
  }
}
