package io.rowview.plan.stage;

import io.rowview.matrix.Patch;
import io.rowview.reflect.DynamicMembers;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeAndComment;
import org.apache.spark.sql.catalyst.expressions.codegen.GeneratedClass;
import org.apache.spark.sql.execution.BufferedRowIterator;
import org.apache.spark.sql.execution.WholeStageCodegenEvaluatorFactory;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.collection.BufferedIterator;
import scala.collection.Iterator;
import scala.collection.Iterator$;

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

  private final StageInternals spark;
  private final Iterator<InternalRow> rows;
  private BufferedRowIterator generated;
  private final WholeStageCodegenEvaluatorFactory factory;

  private GeneratedStage(StageInternals spark, Iterator<InternalRow> rows) {
    this.spark = spark;
    this.rows = rows;
    this.generated = (BufferedRowIterator) GENERATED.get(rows);
    this.factory = (WholeStageCodegenEvaluatorFactory) ITS_FACTORY.get(ITS_EVALUATOR.get(rows));
  }

  static Optional<GeneratedStage> behind(StageInternals spark, Iterator<InternalRow> rows) {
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

  GeneratedClass compile(String variant) {
    CodeAndComment code =
        new CodeAndComment(variant, scala.collection.immutable.Map$.MODULE$.empty());
    return AbsentClasses.rememberedDuring(() -> spark.compileUncached(code));
  }

  /** The objects that the code refers to: metrics, and plan nodes that it calls. */
  List<Object> references() {
    return Arrays.asList((Object[]) REFERENCES.get(factory));
  }

  Iterator<?> input() {
    return ((Iterator<?>[]) DynamicMembers.field(generated, "inputs").orElseThrow())[0];
  }

  /** Whether some loop of the code takes batches. */
  boolean readsBatches() {
    return source().contains("_nextBatch_");
  }

  /** The rows of the batch that the code is in, if it is in one. */
  int rowsInBatch() {
    return DynamicMembers.valuesOf(generated).stream()
        .mapToInt(value -> value instanceof ColumnarBatch batch ? batch.numRows() : 0)
        .sum();
  }

  /** Fetches the first batch of a stage that has not begun, and leaves it for the code to take. */
  int rowsInFirstBatch() {
    Iterator<?> input = input();
    BufferedIterator<?> peeking = input.buffered();
    DynamicMembers.replaceValue(generated, input, peeking);
    return peeking.hasNext() && peeking.head() instanceof ColumnarBatch batch ? batch.numRows() : 0;
  }

  /** Tells the counter of the rows of each further batch that the code fetches. */
  void countBatches(LongConsumer counter) {
    watchInput(
        element -> counter.accept(element instanceof ColumnarBatch batch ? batch.numRows() : 1));
  }

  /** Shows the watcher each further batch or row that the code fetches. */
  void watchInput(Consumer<Object> watcher) {
    Iterator<?> input = input();
    DynamicMembers.replaceValue(
        generated,
        input,
        input.map(
            element -> {
              watcher.accept(element);
              return element;
            }));
  }

  /**
   * For an input that has been emptied past the code. Not every iterator may be asked twice at its
   * end.
   */
  void endInput() {
    DynamicMembers.replaceValue(generated, input(), Iterator$.MODULE$.empty());
  }

  /** Whether the code has built rows that have not been taken yet. */
  boolean holdsRows() {
    return generated.shouldStop();
  }

  /** A field of the generated class, or a slot such as {@code a[3]} of one. */
  Object state(String name) {
    int bracket = name.indexOf('[');
    Object field =
        DynamicMembers.field(generated, bracket < 0 ? name : name.substring(0, bracket))
            .orElseThrow();
    return bracket < 0
        ? field
        : ((Object[]) field)[Integer.parseInt(name, bracket + 1, name.length() - 1, 10)];
  }

  void setState(String field, Object value) {
    DynamicMembers.setField(generated, field, value);
  }

  /**
   * Goes on in another class with the same fields. Nothing is set up again, so random numbers, a
   * join's table, the sorter and the place in the batch all carry over.
   */
  void continueIn(GeneratedClass variant) {
    BufferedRowIterator next =
        (BufferedRowIterator) variant.generate((Object[]) REFERENCES.get(factory));
    DynamicMembers.copyFields(generated, next);
    GENERATED.set(rows, next);
    generated = next;
  }

  /** What the iterator does when it runs out, for one that was never run. */
  void reportDuration() {
    ((SQLMetric) DURATION.get(factory)).add(generated.durationMs());
  }
}
