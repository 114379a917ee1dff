package io.rowview.plan.stage;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.host.Unchecked;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.shuffle.RebuiltRows;
import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.task.Task;
import io.rowview.matrix.Patch;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter;
import org.apache.spark.sql.types.StructType;
import scala.collection.Iterator;

/**
 * Speeds up the stages whose rows go on to Spark's own operators, wherever they lie in a task.
 *
 * @param served begins the task on this thread, and gives its sources if it may use the patch
 */
public record RowStages(StageInternals spark, Supplier<Optional<Sources>> served) {
  /** The stage's rows, which have not been asked for yet. */
  public Iterator<InternalRow> of(Iterator<InternalRow> rows) {
    GeneratedStage stage = GeneratedStage.behind(spark, rows).orElseThrow();
    if (!stage.readsBatches()) {
      // A sort that only takes its input's rows builds none.
      if (stage.source().contains("UnsafeRowWriter") && stage.source().contains(".next()")) {
        served
            .get()
            .ifPresent(
                sources ->
                    SplicedStage.watch(
                        stage, sources.task(), sources.decorators().spliceWatcher()));
      }
    } else if (!stage.references().isEmpty()
        && stage.references().get(0) instanceof SortExec sort) {
      served
          .get()
          .filter(sources -> sources.task().allows(Patch.VIEWS))
          .ifPresent(
              sources ->
                  stage.beforeEachRow(
                      () -> {
                        fillSorter(sources, stage, sort);
                        return false;
                      }));
    }
    return stage.rows();
  }

  /** Lays the batches out as rows, and puts those into the stage's own sorter. */
  private static void fillSorter(Sources sources, GeneratedStage stage, SortExec sort) {
    Task task = sources.task();
    StructType schema = PlanNodes.describe(sort).schema();
    if (Shape.obstacle(schema).isPresent()) {
      return;
    }
    UnsafeExternalRowSorter sorter = stage.sorter();
    Budget budget = task.budget().part();
    sources
        .decorators()
        .fillSorter(
            row -> insert(sorter, row),
            (rows, stockRows) -> {
              RowSink sink = new RebuiltRows(schema, rows, budget);
              ReadRequest request = new ReadRequest(task, true, schema, sink, stockRows, true);
              if (new BatchStageReader(stage, request, true).drainBeneathSort()) {
                task.used(Patch.SPLICE);
              }
            });
    budget.close();
  }

  private static void insert(UnsafeExternalRowSorter sorter, UnsafeRow row) {
    try {
      sorter.insertRow(row);
    } catch (IOException failure) {
      throw Unchecked.rethrow(failure);
    }
  }
}
