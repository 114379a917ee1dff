package io.rowview.plan.stage;

import io.rowview.reflect.DynamicMembers;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.vectorized.ConstantColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/** Pulls a stage's batches in place of its generated loop, and keeps that loop's other duties. */
final class StageBatches {
  private static final Pattern RELEASE = Pattern.compile("\\.(closeIf\\w+)\\(\\);");

  private final GeneratedStage stage;

  private final Iterator<?> input;
  private final SQLMetric outputRows;
  private final SQLMetric inputBatches;
  private final Consumer<ColumnarBatch> release;
  private @Nullable ColumnarBatch waiting;
  private boolean ended;

  StageBatches(GeneratedStage stage, SQLMetric outputRows, SQLMetric inputBatches) {
    this.stage = stage;

    this.input = stage.input();
    this.outputRows = outputRows;
    this.inputBatches = inputBatches;
    this.release = releaseAsIn(stage.source());
  }

  /** Pulls batches until one has a row. */
  private boolean hasRows() {
    while (waiting == null && !ended) {
      ended = !input.hasNext();
      if (!ended) {
        ColumnarBatch batch = (ColumnarBatch) input.next();
        if (batch.numRows() > 0) {
          waiting = batch;
        } else {
          inputBatches.add(1L);
          release.accept(batch);
        }
      }
    }
    return waiting != null;
  }

  /** The consumer must be done with a batch when it returns. */
  void forEach(Consumer<ColumnarBatch> consumer) {
    while (hasRows()) {
      ColumnarBatch batch = takeWaiting();
      inputBatches.add(1L);
      outputRows.add((long) batch.numRows());
      consumer.accept(batch);
      release.accept(batch);
    }
    stage.reportDuration();
  }

  /**
   * Spark's own rows of the same batches. The consumer sees each batch as Spark's code pulls it.
   */
  Iterator<InternalRow> alongsideSpark(Consumer<ColumnarBatch> consumer) {
    stage.restartWith(
        new AbstractIterator<ColumnarBatch>() {
          @Override
          public boolean hasNext() {
            return StageBatches.this.hasRows();
          }

          @Override
          public ColumnarBatch next() {
            ColumnarBatch batch = takeWaiting();
            consumer.accept(batch);
            return batch;
          }
        });
    return stage.rows();
  }

  private ColumnarBatch takeWaiting() {
    ColumnarBatch batch = Objects.requireNonNull(waiting);
    waiting = null;
    return batch;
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
