package io.rowview.engine.plan;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.host.Unchecked;
import io.rowview.engine.task.WriteTask;
import io.rowview.engine.verify.RouteCheck;
import io.rowview.engine.write.job.DataWriter;
import io.rowview.engine.write.job.WriteJob;
import io.rowview.engine.write.route.Router;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.Iterator;

/**
 * A task's rows, in the order in which they are written. They are read once, in one of two ways.
 */
public abstract class RowSource {
  final WriteTask task;
  final WriteJob job;

  /** Present in a task that is being verified. */
  final Optional<RouteCheck> check;

  private boolean tookColumns;

  RowSource(WriteTask task, WriteJob job) {
    this.task = task;
    this.job = job;
    this.check = task.verifying() ? Optional.of(new RouteCheck(job)) : Optional.empty();
  }

  /** Spark asks this before it makes a data writer. */
  public abstract boolean hasRows();

  /** For a data writer that keeps Spark's own loop. */
  public abstract Iterator<InternalRow> asRows();

  abstract void pushInto(Router router);

  /** A pass over the input into this sink, which notes whether any of it comes as columns. */
  final ReadRequest reading(
      boolean takesColumns, RowSink sink, Optional<Consumer<InternalRow>> witness) {
    RowSink noting =
        RowSink.of(
            (columns, from, to) -> {
              tookColumns = true;
              sink.write(columns, from, to);
            },
            sink::write);
    return new ReadRequest(task, takesColumns, job.schema(), takesColumns ? noting : sink, witness);
  }

  /** Writes every row and closes every file, in place of Spark's loop. */
  public final void writeAll(DataWriter stock) {
    Router router = new Router(task, job, stock, check);
    try {
      router.start();
      pushInto(router);
      router.finish();
    } catch (Throwable failure) {
      throw Unchecked.rethrow(router.abort(failure));
    } finally {
      if (tookColumns && !router.builtRows()) {
        task.readBatches();
      }
    }
    check.ifPresent(RouteCheck::compare);
  }

  /** Where Spark has found no row and will write no file, {@code verify} must agree. */
  public final void confirmIfEmpty() {
    if (!hasRows()) {
      check.ifPresent(RouteCheck::compare);
    }
  }
}
