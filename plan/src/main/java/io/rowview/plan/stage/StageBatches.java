package io.rowview.plan.stage;

import io.rowview.reflect.DynamicMembers;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.vectorized.ConstantColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.collection.Iterator;

/** Pulls a stage's batches in place of its generated loop, and keeps that loop's other duties. */
final class StageBatches {
  private static final Pattern RELEASE = Pattern.compile("\\.(closeIf\\w+)\\(\\);");

  private final GeneratedStage stage;

  private final Iterator<?> input;
  private final SQLMetric outputRows;
  private final SQLMetric inputBatches;
  private final Consumer<ColumnarBatch> release;

  StageBatches(GeneratedStage stage, SQLMetric outputRows, SQLMetric inputBatches) {
    this.stage = stage;

    this.input = stage.input();
    this.outputRows = outputRows;
    this.inputBatches = inputBatches;
    this.release = releaseAsIn(stage.source());
  }

  /** The consumer gets those that have a row, and must be done with each when it returns. */
  void forEach(Consumer<ColumnarBatch> consumer) {
    while (input.hasNext()) {
      ColumnarBatch batch = (ColumnarBatch) input.next();
      inputBatches.add(1L);
      if (batch.numRows() > 0) {
        outputRows.add((long) batch.numRows());
        consumer.accept(batch);
      }
      release.accept(batch);
    }
    stage.reportDuration();
  }

  /** What is freed after a batch differs between patch releases, so the stage's code decides. */
  private static Consumer<ColumnarBatch> releaseAsIn(String source) {
    Matcher named = RELEASE.matcher(source);
    if (named.find()) {
      String method = named.group(1);
      return batch -> DynamicMembers.callOrNull(batch, method);
    }
    if (source.contains(".advanceBatch(")) {
      return ColumnarBatch::closeIfFreeable;
    }
    return source.contains(".column(i).close()") ? StageBatches::releaseAsComet : batch -> {};
  }

  private static void releaseAsComet(ColumnarBatch batch) {
    for (int i = 0; i < batch.numCols(); i++) {
      ColumnVector vector = batch.column(i);
      if (!(vector instanceof WritableColumnVector || vector instanceof ConstantColumnVector)) {
        vector.close();
      }
    }
  }
}
