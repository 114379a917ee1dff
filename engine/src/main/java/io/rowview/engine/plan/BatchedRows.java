package io.rowview.engine.plan;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.job.WriteJob;
import io.rowview.engine.route.KeyChanges;
import io.rowview.engine.route.Router;
import io.rowview.engine.task.WriteTask;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.Iterator;

/** The batches of a stage that only passes columns through, in their own order. */
final class BatchedRows extends RowSource {
  private final BatchSource batches;

  BatchedRows(WriteTask task, WriteJob job, BatchSource batches) {
    super(task, job);
    this.batches = batches;
  }

  @Override
  public boolean hasRows() {
    return batches.hasRows();
  }

  @Override
  public Iterator<InternalRow> asRows() {
    return batches.alongsideSpark(batch -> {});
  }

  @Override
  void pushInto(Router router) {
    BatchFeed feed = new BatchFeed(task, job, batches);
    RowSink sink = KeyChanges.before(router, job);
    check.ifPresentOrElse(
        routes -> routes.expectAll(feed.alongsideSpark(sink)), () -> feed.drainInto(sink));
  }

  @Override
  boolean isColumnar() {
    return true;
  }
}
