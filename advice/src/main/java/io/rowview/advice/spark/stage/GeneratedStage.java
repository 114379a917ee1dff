package io.rowview.advice.spark.stage;

import io.rowview.advice.reflect.HostField;
import io.rowview.advice.reflect.Serves;
import io.rowview.advice.reflect.Unlisted;
import io.rowview.advice.spark.version.SparkGeneration;
import io.rowview.matrix.Patch;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.BufferedRowIterator;
import org.apache.spark.sql.execution.WholeStageCodegenEvaluatorFactory;
import org.apache.spark.sql.execution.metric.SQLMetric;
import scala.collection.Iterator;

/** A whole-stage-codegen iterator that has not yet been asked for a row. */
@Serves({Patch.VIEWS, Patch.GROUP})
final class GeneratedStage {
  private static final String EVALUATOR =
      WholeStageCodegenEvaluatorFactory.class.getName() + "$WholeStageCodegenPartitionEvaluator";
  private static final String ITERATOR = EVALUATOR + "$$anon$1";
  private static final HostField GENERATED = HostField.of(ITERATOR, "buffer$1");
  private static final HostField ITS_EVALUATOR = HostField.of(ITERATOR, "$outer");
  private static final HostField ITS_FACTORY = HostField.of(EVALUATOR, "$outer");
  private static final HostField REFERENCES =
      HostField.of(WholeStageCodegenEvaluatorFactory.class, "references");
  private static final HostField DURATION =
      HostField.of(WholeStageCodegenEvaluatorFactory.class, "durationMs");
  private static final HostField PARTITION =
      HostField.of(BufferedRowIterator.class, "partitionIndex");

  private final SparkGeneration spark;
  private final Iterator<InternalRow> rows;
  private final BufferedRowIterator generated;
  private final WholeStageCodegenEvaluatorFactory factory;

  private GeneratedStage(SparkGeneration spark, Iterator<InternalRow> rows) {
    this.spark = spark;
    this.rows = rows;
    this.generated = (BufferedRowIterator) GENERATED.get(rows);
    this.factory = (WholeStageCodegenEvaluatorFactory) ITS_FACTORY.get(ITS_EVALUATOR.get(rows));
  }

  static Optional<GeneratedStage> behind(SparkGeneration spark, Iterator<InternalRow> rows) {
    return rows.getClass().getName().equals(ITERATOR)
        ? Optional.of(new GeneratedStage(spark, rows))
        : Optional.empty();
  }

  Iterator<InternalRow> rows() {
    return rows;
  }

  String source() {
    return spark.codeOf(factory).body();
  }

  /** The objects that the code refers to: metrics, and plan nodes that it calls. */
  List<Object> references() {
    return Arrays.asList((Object[]) REFERENCES.get(factory));
  }

  Iterator<?> input() {
    return ((Iterator<?>[]) Unlisted.field(generated, "inputs").orElseThrow())[0];
  }

  @SuppressWarnings({"unchecked", "rawtypes"}) // Batches come as an iterator of rows, too.
  void restartWith(Iterator<?> input) {
    generated.init((Integer) PARTITION.get(generated), new Iterator[] {input});
  }

  /** What the iterator does when it runs out, for one that was never run. */
  void reportDuration() {
    ((SQLMetric) DURATION.get(factory)).add(generated.durationMs());
  }
}
