package io.rowview.advice.spark.write;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.host.Unchecked;
import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.source.Source;
import io.rowview.engine.task.Task;
import io.rowview.engine.write.Write;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Reason;
import java.io.IOException;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/**
 * The input of a V2 write task. Spark's loop writes the first row, which opens a file. If an
 * encoder has taken that, the other rows go past the loop when it asks for the second. Between
 * making the data writer and committing it, Spark 3.5 calls nothing but that writer and this
 * iterator.
 */
final class V2Input extends AbstractIterator<InternalRow> {
  private enum Step {
    FIRST_ROW,
    CHOICE,
    PULLING,
    DRAINED
  }

  private final Write write;
  private final Task task;
  private final Source source;
  private final Iterator<InternalRow> rows;
  private Step step = Step.FIRST_ROW;
  private int fields;
  private long drained;

  V2Input(Write write, Source source) {
    this.write = write;
    this.task = write.task();
    this.source = source;
    this.rows = source.rows();
  }

  /** The rows that Spark's loop has not seen. */
  long drained() {
    return drained;
  }

  @Override
  public boolean hasNext() {
    if (step == Step.CHOICE) {
      Optional<V2Table.Writer> writer = writerOfColumns();
      step = writer.isPresent() ? Step.DRAINED : Step.PULLING;
      writer.ifPresentOrElse(this::drainInto, this::decline);
    }
    return step != Step.DRAINED && rows.hasNext();
  }

  @Override
  public InternalRow next() {
    InternalRow row = rows.next();
    if (step == Step.FIRST_ROW) {
      step = Step.CHOICE;
      fields = row.numFields();
    }
    return row;
  }

  private Optional<V2Table.Writer> writerOfColumns() {
    return task.policy()
        .table()
        .flatMap(table -> table instanceof V2Table v2 ? v2.writerOf(task) : Optional.empty())
        .filter(
            found ->
                found.schema().length() == fields && found.router().hasFilesFor(found.schema()));
  }

  private void drainInto(V2Table.Writer writer) {
    RowSink router =
        writer
            .router()
            .through(
                row -> {
                  try {
                    writer.stock().write(row);
                  } catch (IOException failure) {
                    throw Unchecked.rethrow(failure);
                  }
                  drained++;
                });
    RowSink sink =
        RowSink.of(
            (columns, from, to) -> {
              task.counters().routedColumns();
              router.write(columns, from, to);
            },
            router::write);
    write
        .decorators()
        .drained(source, writer.schema())
        .drain(new ReadRequest(task, true, writer.schema(), sink));
  }

  private void decline() {

    task.declined(
        Patch.VIEWS, Reason.UNKNOWN_CONSUMER, "no encoder takes the task's rows as they are");
  }
}
