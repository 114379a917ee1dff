package io.rowview.plan.stage;

import io.rowview.matrix.Patch;
import io.rowview.reflect.DynamicMembers;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeAndComment;
import org.apache.spark.sql.catalyst.expressions.codegen.GeneratedClass;
import org.apache.spark.sql.execution.BufferedRowIterator;
import org.apache.spark.sql.execution.UnsafeExternalRowSorter;
import org.apache.spark.sql.execution.WholeStageCodegenEvaluatorFactory;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;
import scala.collection.BufferedIterator;
import scala.collection.Iterator;
import scala.collection.Iterator$;

/** A whole-stage-codegen iterator, which can go on in another class between two rows. */
@Serves({Patch.VIEWS, Patch.GROUP, Patch.SPLICE})
final class GeneratedStage extends AbstractIterator<InternalRow> {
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

  private @Nullable BooleanSupplier beforeRow;
  private @Nullable Iterator<?> unwatchedInput;
  private boolean rowIsDue = true;
  private boolean watched;
  private boolean ended;

  private GeneratedStage(StageInternals spark, Iterator<InternalRow> rows) {
    this.spark = spark;
    this.rows = rows;
    this.generated = (BufferedRowIterator) GENERATED.get(rows);
    this.factory = (WholeStageCodegenEvaluatorFactory) ITS_FACTORY.get(ITS_EVALUATOR.get(rows));
  }

  static Optional<GeneratedStage> behind(StageInternals spark, Iterator<InternalRow> rows) {
    if (rows instanceof GeneratedStage known) {
      return Optional.of(known);
    }
    return rows.getClass().getName().equals(ITERATOR)
        ? Optional.of(new GeneratedStage(spark, rows))
        : Optional.empty();
  }

  /** The step runs before each row is looked for, until it returns false. */
  void beforeEachRow(BooleanSupplier step) {
    beforeRow = step;
    watched = true;
  }

  void dropStep() {
    beforeRow = null;
  }

  @Override
  public boolean hasNext() {
    BooleanSupplier step = beforeRow;
    if (step != null && rowIsDue) {
      rowIsDue = false;
      beforeRow = step.getAsBoolean() ? step : null;
    }
    // A stage reports its time whenever it is found to have ended.
    ended = ended || !rows.hasNext();
    return !ended;
  }

  @Override
  public InternalRow next() {
    rowIsDue = true;
    return rows.next();
  }

  /** Spark's own iterator, unless a step has been given. */
  Iterator<InternalRow> rows() {
    return watched ? this : rows;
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

  /** As Spark gave it, whatever watches it since. */
  Iterator<?> input() {
    return unwatchedInput == null ? inputOfCode() : unwatchedInput;
  }

  private Iterator<?> inputOfCode() {
    return ((Iterator<?>[]) DynamicMembers.field(generated, "inputs").orElseThrow())[0];
  }

  /** Whether some loop of the code takes batches. */
  boolean readsBatches() {
    return source().contains("_nextBatch_");
  }

  /** The rows of the batch that the code is in, if it is in one. */
  int rowsInBatch() {
    return DynamicMembers.valuesOf(generated, ColumnarBatch.class)
        .mapToInt(ColumnarBatch::numRows)
        .sum();
  }

  /** Fetches the first batch of a stage that has not begun, and leaves it for the code to take. */
  int rowsInFirstBatch() {
    Iterator<?> input = inputOfCode();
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
    mapInput(
        element -> {
          watcher.accept(element);
          return element;
        });
  }

  void mapInput(UnaryOperator<Object> step) {
    unwatchedInput = input();
    Iterator<?> input = inputOfCode();
    DynamicMembers.replaceValue(generated, input, input.map(step::apply));
  }

  /**
   * For an input that has been emptied past the code. Not every iterator may be asked twice at its
   * end.
   */
  void endInput() {
    DynamicMembers.replaceValue(generated, inputOfCode(), Iterator$.MODULE$.empty());
  }

  /** For a stage with one sort. Its plan node knows only the sorter that it has made last. */
  UnsafeExternalRowSorter sorter() {
    return DynamicMembers.valuesOf(generated, UnsafeExternalRowSorter.class)
        .findFirst()
        .orElseThrow();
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
