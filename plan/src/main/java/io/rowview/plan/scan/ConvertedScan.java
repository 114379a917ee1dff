package io.rowview.plan.scan;

import io.rowview.engine.host.Expressions;
import io.rowview.engine.host.Seqs;
import io.rowview.matrix.Patch;
import io.rowview.plan.rdd.Closures;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.util.Optional;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.ColumnarToRowEvaluatorFactory;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.collection.Iterator;

/** A source that has only batches, which Spark turns into rows without generated code. */
@Serves(Patch.VIEWS)
final class ConvertedScan {
  private static final HostField COLUMNS =
      HostField.of(ColumnarToRowEvaluatorFactory.class, "childOutput");
  private static final HostField ROWS =
      HostField.of(ColumnarToRowEvaluatorFactory.class, "numOutputRows");
  private static final HostField BATCHES =
      HostField.of(ColumnarToRowEvaluatorFactory.class, "numInputBatches");

  private ConvertedScan() {}

  static Optional<Scanner> of(RDD<?> rdd) {
    return Closures.capturedBy(rdd, ColumnarToRowExec.class, ColumnarToRowEvaluatorFactory.class)
        .map(
            converter ->
                (partition, input) ->
                    new BatchScan(
                        listened -> counting(input, converter),
                        Expressions.schemaOf(Seqs.toList(COLUMNS.get(converter), Attribute.class)),
                        rows -> {}));
  }

  /** Spark counts a batch's rows as it takes the batch. */
  private static Iterator<?> counting(
      Iterator<?> batches, ColumnarToRowEvaluatorFactory converter) {
    return batches.map(
        batch -> {
          ((SQLMetric) BATCHES.get(converter)).add(1L);
          ((SQLMetric) ROWS.get(converter)).add((long) ((ColumnarBatch) batch).numRows());
          return batch;
        });
  }
}
