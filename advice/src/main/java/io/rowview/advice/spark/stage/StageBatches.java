package io.rowview.advice.spark.stage;

import io.rowview.advice.reflect.Unlisted;
import io.rowview.advice.spark.vector.KnownVectors;
import io.rowview.engine.plan.BatchSource;
import io.rowview.engine.read.ColumnMapping;
import io.rowview.engine.read.VectorLayouts;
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
final class StageBatches implements BatchSource {
  private static final Pattern RELEASE = Pattern.compile("\\.(closeIf\\w+)\\(\\);");

  private final GeneratedStage stage;
  private final ColumnMapping mapping;
  private final Iterator<?> input;
  private final SQLMetric outputRows;
  private final SQLMetric inputBatches;
  private final Consumer<ColumnarBatch> release;
  private @Nullable ColumnarBatch waiting;
  private boolean ended;

  StageBatches(
      GeneratedStage stage, ColumnMapping mapping, SQLMetric outputRows, SQLMetric inputBatches) {
    this.stage = stage;
    this.mapping = mapping;
    this.input = stage.input();
    this.outputRows = outputRows;
    this.inputBatches = inputBatches;
    this.release = releaseAsIn(stage.source());
  }

  @Override
  public ColumnMapping mapping() {
    return mapping;
  }

  @Override
  public VectorLayouts layouts() {
    return new KnownVectors();
  }

  @Override
  public boolean hasRows() {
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

  @Override
  public void forEach(Consumer<ColumnarBatch> consumer) {
    while (hasRows()) {
      ColumnarBatch batch = takeWaiting();
      inputBatches.add(1L);
      outputRows.add((long) batch.numRows());
      consumer.accept(batch);
      release.accept(batch);
    }
    stage.reportDuration();
  }

  @Override
  public Iterator<InternalRow> alongsideSpark(Consumer<ColumnarBatch> consumer) {
    stage.restartWith(
        new AbstractIterator<ColumnarBatch>() {
          @Override
          public boolean hasNext() {
            return hasRows();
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
      return batch -> Unlisted.callOrNull(batch, method);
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
