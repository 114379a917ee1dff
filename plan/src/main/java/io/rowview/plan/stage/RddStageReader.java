package io.rowview.plan.stage;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.read.RowRecipe;
import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.source.Source;
import io.rowview.plan.rewrite.StageProof;
import io.rowview.runtime.Reason;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.metric.SQLMetric;
import scala.collection.Iterator;

/**
 * Empties a generated stage that only counts and copies the rows of another query's RDD, as the one
 * in {@code foreachBatch} does. That query's source is drained in its place.
 */
record RddStageReader(GeneratedStage stage, Source input, SQLMetric outputRows) {
  /**
   * Nothing if the stage is sure to do more, or its input has no columns. A scan can serve any
   * stage.
   */
  static Optional<RddStageReader> of(StageRows rows) {
    GeneratedStage stage = rows.stage();
    List<Object> references = stage.references();
    return references.size() == 1
            && references.get(0) instanceof SQLMetric metric
            && RowStageReader.scanBeneath(stage).isEmpty()
        ? Optional.of(rows.input())
            .filter(Source::mayGiveColumns)
            .map(input -> new RddStageReader(stage, input, metric))
        : Optional.empty();
  }

  void drain(ReadRequest request) {
    // The copy of a row need not have that row's very bytes.
    boolean copies = !request.rebuildsRows() && keepsEachField(request);
    if (copies) {
      OptionalInt fields = copyOneRow(request);
      if (fields.isEmpty()) {
        return;
      }
      copies = fields.getAsInt() == request.schema().length();
    }
    if (copies) {
      RowSink counted = RowSink.counted(request.sink(), outputRows::add);
      input.drain(request.beneath(request.schema(), counted, request.stockRows()));
      stage.endInput();
    } else {
      request.decline(Reason.NOT_PASS_THROUGH, "a second stage changes the rows");
    }
    request.writeAll(stage.rows());
  }

  private boolean keepsEachField(ReadRequest request) {
    List<RowRecipe.Source> fields =
        KnownStage.of(stage, request.row(), false)
            .proof()
            .filter(StageProof::onlyCopies)
            .map(proof -> proof.outputs().get(0).recipe(stage.references()).fields())
            .orElse(List.of());
    return !fields.isEmpty()
        && IntStream.range(0, fields.size())
            .allMatch(
                i ->
                    fields.get(i) instanceof RowRecipe.Passed field
                        && field.vector() == i
                        && !field.unchecked());
  }

  /**
   * Returns the number of fields in the input, of which code that leaves some out tells nothing.
   * There is none if the input has ended.
   */
  private OptionalInt copyOneRow(ReadRequest request) {
    int[] fields = {-1};
    stage.watchInput(row -> fields[0] = ((InternalRow) row).numFields());
    Iterator<InternalRow> rows = stage.rows();
    while (fields[0] < 0 && rows.hasNext()) {
      request.write(rows.next());
    }
    return fields[0] < 0 ? OptionalInt.empty() : OptionalInt.of(fields[0]);
  }
}
