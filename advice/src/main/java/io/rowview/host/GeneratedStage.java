package io.rowview.host;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeAndComment;
import org.apache.spark.sql.execution.BufferedRowIterator;
import org.apache.spark.sql.execution.WholeStageCodegenEvaluatorFactory;
import org.apache.spark.sql.execution.metric.SQLMetric;
import scala.collection.Iterator;

/** A whole-stage-codegen iterator that has not yet been asked for a row. */
public final class GeneratedStage {
  private static final String WRAPPER = WholeStageCodegenEvaluatorFactory.class.getName() + "$";

  private final Iterator<InternalRow> rows;
  private final BufferedRowIterator generated;
  private final Object factory;

  private GeneratedStage(Iterator<InternalRow> rows) {
    this.rows = rows;
    this.generated = (BufferedRowIterator) Private.get(rows, "buffer$1");
    this.factory = Private.get(Private.get(rows, "$outer"), "$outer");
  }

  public static Optional<GeneratedStage> behind(Iterator<InternalRow> rows) {
    return rows.getClass().getName().startsWith(WRAPPER)
        ? Optional.of(new GeneratedStage(rows))
        : Optional.empty();
  }

  public Iterator<InternalRow> rows() {
    return rows;
  }

  /** From Spark 4.0 on, long code comes as a broadcast. */
  public String source() {
    Object code =
        Private.optionalField(factory.getClass(), "cleanedSource").isPresent()
            ? Private.get(factory, "cleanedSource")
            : Private.call(Private.get(factory, "cleanedSourceOpt"), "value");
    return ((CodeAndComment) (code instanceof Broadcast<?> shared ? shared.value() : code)).body();
  }

  /** The objects that the code refers to: metrics, and plan nodes that it calls. */
  public List<Object> references() {
    return Arrays.asList((Object[]) Private.get(factory, "references"));
  }

  public Iterator<?> input() {
    return ((Iterator<?>[]) Private.get(generated, "inputs"))[0];
  }

  @SuppressWarnings({"unchecked", "rawtypes"}) // Batches come as an iterator of rows, too.
  public void restartWith(Iterator<?> input) {
    generated.init((Integer) Private.get(generated, "partitionIndex"), new Iterator[] {input});
  }

  /** What the iterator does when it runs out, for one that was never run. */
  public void reportDuration() {
    ((SQLMetric) Private.get(factory, "durationMs")).add(generated.durationMs());
  }
}
