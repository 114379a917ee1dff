package io.rowview.plan.stage;

import io.rowview.engine.read.RowRecipe;
import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.source.SourceRows;
import io.rowview.plan.rewrite.StageOutput;
import io.rowview.plan.scan.Narrowing;
import io.rowview.plan.scan.Pump;
import io.rowview.plan.scan.ScannedRows;
import io.rowview.runtime.Reason;
import java.util.Optional;
import java.util.Set;

/**
 * Empties a generated stage that reads the rows of a scan, as it does those of a cached table. Its
 * own code runs throughout, and only the scan's rows get narrower.
 */
final class RowStageReader {
  private RowStageReader() {}

  static Optional<ScannedRows> scanBeneath(GeneratedStage stage) {
    return SourceRows.carriedBy(stage.input())
        .filter(ScannedRows.class::isInstance)
        .map(ScannedRows.class::cast)
        .filter(ScannedRows::isBare);
  }

  /** Takes the stage's own rows if it cannot take their columns. */
  static void drain(StageRows rows, ReadRequest request, boolean beneathSort, Pump pump) {
    GeneratedStage stage = rows.stage();
    Optional<ScannedRows> scan = scanBeneath(stage);
    if (scan.isEmpty() && !request.task().counters().hasDecodedRows()) {
      pump.pushInto(request::write);
      return;
    }
    KnownStage known = KnownStage.of(stage, request.row(), beneathSort);
    scan.ifPresent(found -> known.saw(found.rowsInBatch()));
    if (scan.isPresent() && !known.isWorthRewritingFor(0)) {
      request.decline(
          Reason.SMALL_TASK,
          "the stage's first batch has under " + KnownStage.ROWS_WORTH_REWRITING + " rows");
      pump.pushInto(request::write);
      known.saw(scan.get().singleRows());
      return;
    }
    Optional<StageOutput> output = known.proof().map(proof -> proof.outputs().get(0));
    if (output.isEmpty() || !(output.get().input() instanceof StageOutput.Rows input)) {
      request.decline(Reason.NOT_PASS_THROUGH, known.obstacle());
      pump.pushInto(request::write);
      return;
    }
    Narrowing narrowing = new Narrowing(input.needed(), () -> fieldsLookedAt(stage, known, input));
    RowRecipe recipe = output.get().recipe(stage.references());
    if (scan.isPresent()) {
      scan.get().drainThrough(request, recipe, narrowing, pump);
    } else if (request.takesColumnsOf(recipe)) {
      new DecodedStageReader(stage, request, rows.sources().decorators(), recipe, narrowing)
          .drain(pump);
    } else {
      pump.pushInto(request::write);
    }
  }

  /** If the code compiles without its other reads, nothing else depends on those. */
  private static Set<Integer> fieldsLookedAt(
      GeneratedStage stage, KnownStage known, StageOutput.Rows input) {
    if (known.variant(stage, false).isEmpty()) {
      throw new IllegalStateException(known.obstacle());
    }
    return known.proof().orElseThrow().fieldsReadByVariant(input);
  }
}
