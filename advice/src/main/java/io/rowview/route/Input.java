package io.rowview.route;

import io.rowview.host.WriteJob;
import io.rowview.task.WriteTask;
import io.rowview.verify.RouteCheck;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;

/**
 * A task's rows, in the order in which they are written. It stands in for the task's iterator,
 * which Spark asks whether there is any row before it makes a data writer.
 */
abstract class Input extends AbstractIterator<InternalRow> {
  final WriteTask task;
  final WriteJob job;
  private final @Nullable RouteCheck check;

  Input(WriteTask task, WriteJob job) {
    this.task = task;
    this.job = job;
    this.check = task.verifying() ? new RouteCheck(job) : null;
  }

  abstract void writeTo(Router router);

  /** Whether the rows came as batches, and none has been built since. */
  abstract boolean isColumnar();

  /** Present in a task that is being verified. */
  final Optional<RouteCheck> check() {
    return Optional.ofNullable(check);
  }

  /** Spark has found no row, and will write no file. */
  void confirmEmpty() {
    if (!hasNext()) {
      check().ifPresent(RouteCheck::compare);
    }
  }

  @Override
  public InternalRow next() {
    throw new IllegalStateException("rowview took this task's input, but not its data writer");
  }
}
