package io.rowview.route;

import io.rowview.column.RowSink;
import io.rowview.host.WriteJob;
import io.rowview.task.WriteTask;
import io.rowview.verify.RouteCheck;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.Iterator;

/** Spark's own rows, which are sorted by file if the write has partitions or buckets. */
final class RowInput extends Input {
  private final Iterator<InternalRow> rows;

  RowInput(WriteTask task, WriteJob job, Iterator<InternalRow> rows) {
    super(task, job);
    this.rows = rows;
  }

  @Override
  public boolean hasNext() {
    return rows.hasNext();
  }

  @Override
  void writeTo(Router router) {
    RowSink sink = KeyChanges.before(router, job);
    RouteCheck check = check().orElse(null);
    while (rows.hasNext()) {
      InternalRow row = rows.next();
      sink.write(row);
      if (check != null) {
        check.expect(row);
      }
    }
  }

  @Override
  boolean isColumnar() {
    return false;
  }
}
