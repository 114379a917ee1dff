package io.rowview.advice.spark.stage;

import io.rowview.advice.spark.version.SparkGeneration;
import io.rowview.engine.plan.BatchSource;
import io.rowview.engine.plan.SortInput;
import io.rowview.engine.plan.Stage;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.types.StructType;
import scala.collection.Iterator;

/** What can be proved of a generated stage, by having Spark generate the same code again. */
public final class ProvedStage implements Stage {
  private final SparkGeneration spark;
  private final GeneratedStage stage;

  private ProvedStage(SparkGeneration spark, GeneratedStage stage) {
    this.spark = spark;
    this.stage = stage;
  }

  /** Nothing unless the rows come straight from generated code. */
  public static Optional<Stage> behind(SparkGeneration spark, Iterator<InternalRow> rows) {
    return GeneratedStage.behind(spark, rows).map(stage -> new ProvedStage(spark, stage));
  }

  @Override
  public Optional<BatchSource> batches(StructType schema) {
    List<Object> metrics = stage.references();
    return PassThroughProof.of(stage, schema)
        .map(
            mapping ->
                new StageBatches(
                    stage, mapping, (SQLMetric) metrics.get(0), (SQLMetric) metrics.get(1)));
  }

  @Override
  public Optional<SortInput> topSort() {
    return TopSort.of(stage).map(sort -> new GeneratedSort(spark, stage, sort));
  }
}
