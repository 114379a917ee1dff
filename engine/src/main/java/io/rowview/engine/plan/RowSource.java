package io.rowview.engine.plan;

import io.rowview.engine.host.Unchecked;
import io.rowview.engine.job.DataWriter;
import io.rowview.engine.job.WriteJob;
import io.rowview.engine.route.Router;
import io.rowview.engine.task.WriteTask;
import io.rowview.engine.verify.RouteCheck;
import java.util.Optional;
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

  RowSource(WriteTask task, WriteJob job) {
    this.task = task;
    this.job = job;
    this.check = task.verifying() ? Optional.of(new RouteCheck(job)) : Optional.empty();
  }

  /** Spark's own rows, which are sorted by file if the write has partitions or buckets. */
  public static RowSource of(WriteTask task, WriteJob job, Iterator<InternalRow> rows) {
    return new StockRows(task, job, rows);
  }

  /** Spark asks this before it makes a data writer. */
  public abstract boolean hasRows();

  /** For a data writer that keeps Spark's own loop. */
  public abstract Iterator<InternalRow> asRows();

  abstract void pushInto(Router router);

  /** Whether the rows came as batches, and none has been built since. */
  abstract boolean isColumnar();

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
      if (isColumnar() && !router.builtRows()) {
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
