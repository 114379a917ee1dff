package io.rowview.plan.stage;

import io.rowview.engine.source.Source;
import io.rowview.engine.source.SourceDecorators;
import io.rowview.engine.source.SourceRows;
import io.rowview.engine.source.StockSource;
import io.rowview.engine.task.Task;
import io.rowview.matrix.Patch;
import io.rowview.plan.projection.ProjectedBatches;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.Iterator;

/** Finds the source behind an iterator of Spark's, in one task. */
public record Sources(Task task, StageInternals spark, SourceDecorators decorators) {
  public Source behind(Iterator<InternalRow> rows) {
    return SourceRows.carriedBy(rows)
        .or(() -> GeneratedStage.behind(spark, rows).map(stage -> new StageRows(this, stage)))
        .or(() -> CoalescedRows.of(this, rows))
        .or(() -> ProjectedBatches.of(rows))
        .orElseGet(() -> new StockSource(rows));
  }

  /** The same, but Spark's stages are looked into only where the task may use {@code views}. */
  public Source allowedBehind(Iterator<InternalRow> rows) {
    return task.allows(Patch.VIEWS)
        ? behind(rows)
        : SourceRows.carriedBy(rows).orElseGet(() -> new StockSource(rows));
  }
}
