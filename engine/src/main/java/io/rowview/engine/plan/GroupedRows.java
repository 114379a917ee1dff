package io.rowview.engine.plan;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.sort.GroupedOutput;
import io.rowview.engine.sort.Grouper;
import io.rowview.engine.sort.Sort;
import io.rowview.engine.task.WriteTask;
import io.rowview.engine.write.job.WriteJob;
import io.rowview.engine.write.route.KeyChanges;
import io.rowview.engine.write.route.Router;
import io.rowview.matrix.Patch;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;

/** The input of the sort in front of a write, grouped in that sort's place. */
final class GroupedRows extends RowSource {
  private final SortInput input;
  private final boolean takesColumns;
  private @Nullable GroupedOutput groups;

  GroupedRows(WriteTask task, WriteJob job, SortInput input, boolean takesColumns) {
    super(task, job);
    this.input = input;
    this.takesColumns = takesColumns;
    task.used(Patch.GROUP);
  }

  /** This reads the whole input, as it does in stock, and so an error arises at the same place. */
  @Override
  public boolean hasRows() {
    return !groups().isEmpty();
  }

  @Override
  public Iterator<InternalRow> asRows() {
    return groups().asRows();
  }

  @Override
  void pushInto(Router router) {
    groups().asRuns().ifPresentOrElse(runs -> runs.forEach(router::write), () -> pushRows(router));
  }

  private void pushRows(Router router) {
    RowSink sink = KeyChanges.before(router, job);
    for (Iterator<InternalRow> rows = asRows(); rows.hasNext(); ) {
      sink.write(rows.next());
    }
  }

  /** The grouper's memory and spill file go when the task ends, however it ends. */
  private GroupedOutput groups() {
    if (groups != null) {
      return groups;
    }
    Sort sort = input.sort();
    Grouper filled =
        takesColumns
            ? Grouper.ofColumns(job.schema(), sort, task.budget())
            : Grouper.ofRows(job.schema(), sort, task.budget());
    fill(filled);
    long start = System.nanoTime();
    sort.countingSpills(() -> groups = filled.finish());
    long nanos = System.nanoTime() - start;
    task.spent(WriteTask.Phase.GROUP, nanos);
    sort.took(nanos, filled.peakBytes());
    task.fellBack(Patch.GROUP, Objects.requireNonNull(groups).rowsLeftToSpark());
    return groups;
  }

  /** Single rows are too quick to be timed. */
  private void fill(Grouper empty) {
    RowSink timed = RowSink.timed(empty, nanos -> task.spent(WriteTask.Phase.GROUP, nanos));
    ReadRequest reading =
        reading(
            takesColumns, takesColumns ? RowSink.of(timed, empty::write) : empty, Optional.empty());
    check.ifPresentOrElse(
        routes -> routes.expectAll(input.tee(reading)), () -> input.divert(reading));
  }
}
