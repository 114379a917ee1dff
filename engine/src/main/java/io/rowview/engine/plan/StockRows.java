package io.rowview.engine.plan;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.job.WriteJob;
import io.rowview.engine.route.KeyChanges;
import io.rowview.engine.route.Router;
import io.rowview.engine.task.WriteTask;
import io.rowview.engine.verify.RouteCheck;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.Iterator;

/** The rows of an iterator of Spark's. */
final class StockRows extends RowSource {
  private final Iterator<InternalRow> rows;

  StockRows(WriteTask task, WriteJob job, Iterator<InternalRow> rows) {
    super(task, job);
    this.rows = rows;
  }

  @Override
  public boolean hasRows() {
    return rows.hasNext();
  }

  @Override
  public Iterator<InternalRow> asRows() {
    return rows;
  }

  @Override
  void pushInto(Router router) {
    RowSink sink = KeyChanges.before(router, job);
    RouteCheck routes = check.orElse(null);
    while (rows.hasNext()) {
      InternalRow row = rows.next();
      sink.write(row);
      if (routes != null) {
        routes.expect(row);
      }
    }
  }

  @Override
  boolean isColumnar() {
    return false;
  }
}
