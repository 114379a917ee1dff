package io.rowview.advice.spark.write;

import io.rowview.engine.host.Unchecked;
import io.rowview.engine.plan.PushedRows;
import io.rowview.engine.plan.RowFeed;
import io.rowview.engine.task.WriteTask;
import io.rowview.engine.write.route.ViewRouter;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Reason;
import java.io.IOException;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.types.StructType;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/**
 * Stands in for a V2 task's iterator. Spark's loop writes the first row, which opens a file. If an
 * encoder has taken that, all other rows are written while the loop asks for the second.
 */
final class V2Rows extends AbstractIterator<InternalRow> {
  /** The task's data writer, and the schema of its files. */
  record Target(DataWriter<InternalRow> writer, StructType schema) {
    void write(InternalRow row) {
      try {
        writer.write(row);
      } catch (IOException failure) {
        throw Unchecked.rethrow(failure);
      }
    }
  }

  private enum Step {
    FIRST_ROW,
    CHOICE,
    PULLING,
    DRAINED
  }

  private final WriteTask task;
  private final Iterator<InternalRow> rows;
  private final RowFeed feed;
  private Step step = Step.FIRST_ROW;
  private int fields;
  private long pushed;

  V2Rows(WriteTask task, Iterator<InternalRow> rows, RowFeed feed) {
    this.task = task;
    this.rows = rows;
    this.feed = feed;
  }

  /** The rows that Spark's loop has not seen. */
  long pushed() {
    return pushed;
  }

  @Override
  public boolean hasNext() {
    if (step == Step.CHOICE) {
      choose();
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

  private void choose() {
    Optional<Target> target =
        task.stateIfAny(Target.class)
            .filter(
                found ->
                    found.schema.length() == fields
                        && ViewRouter.of(task).hasFilesFor(found.schema));
    step = target.isPresent() ? Step.DRAINED : Step.PULLING;
    if (target.isPresent()) {
      pushed = new PushedRows(task, target.get().schema, target.get()::write).drain(rows, feed);
    } else {
      task.declined(
          Patch.VIEWS, Reason.UNKNOWN_CONSUMER, "no encoder takes the task's rows as they are");
    }
  }
}
