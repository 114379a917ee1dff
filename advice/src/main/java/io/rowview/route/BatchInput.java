package io.rowview.route;

import io.rowview.column.RowSink;
import io.rowview.host.GeneratedStage;
import io.rowview.host.WriteJob;
import io.rowview.stage.BatchSource;
import io.rowview.stage.Passage;
import io.rowview.task.WriteTask;
import java.util.List;
import org.apache.spark.sql.execution.metric.SQLMetric;

/** The batches of a stage that only passes columns through, in their own order. */
final class BatchInput extends Input {
  private final BatchFeed feed;

  BatchInput(WriteTask task, WriteJob job, GeneratedStage stage, Passage passage) {
    super(task, job);
    List<Object> metrics = stage.references();
    BatchSource source =
        new BatchSource(stage, (SQLMetric) metrics.get(0), (SQLMetric) metrics.get(1));
    this.feed = new BatchFeed(task, job, source, passage);
  }

  @Override
  public boolean hasNext() {
    return feed.hasRows();
  }

  @Override
  void writeTo(Router router) {
    RowSink sink = KeyChanges.before(router, job);
    check()
        .ifPresentOrElse(
            check -> check.expectAll(feed.alongsideSpark(sink)), () -> feed.drainInto(sink));
  }

  @Override
  boolean isColumnar() {
    return true;
  }
}
