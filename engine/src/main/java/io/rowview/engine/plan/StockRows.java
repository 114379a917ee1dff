package io.rowview.engine.plan;

import io.rowview.engine.task.WriteTask;
import io.rowview.engine.write.job.WriteJob;
import io.rowview.engine.write.route.KeyChanges;
import io.rowview.engine.write.route.Router;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.Iterator;

/**
 * The rows of an iterator of Spark's, which are sorted by file if the write has partitions or
 * buckets.
 */
final class StockRows extends RowSource {
  private final Iterator<InternalRow> rows;
  private final RowFeed feed;
  private final boolean takesColumns;

  StockRows(
      WriteTask task,
      WriteJob job,
      Iterator<InternalRow> rows,
      RowFeed feed,
      boolean takesColumns) {
    super(task, job);
    this.rows = rows;
    this.feed = feed;
    this.takesColumns = takesColumns;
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
    feed.drain(
        rows,
        reading(takesColumns, KeyChanges.before(router, job), check.map(routes -> routes::expect)));
  }
}
