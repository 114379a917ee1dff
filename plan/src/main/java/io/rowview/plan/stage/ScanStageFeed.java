package io.rowview.plan.stage;

import io.rowview.engine.plan.ReadRequest;
import io.rowview.engine.verify.Mismatch;
import io.rowview.plan.rewrite.StageOutput;
import io.rowview.plan.scan.Narrowing;
import io.rowview.plan.scan.ScannedRows;
import io.rowview.runtime.Reason;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;

/**
 * Empties a generated stage that reads the rows of a scan, as it does those of a cached table. Its
 * own code runs throughout, and only the scan's rows get narrower.
 */
final class ScanStageFeed {
  private ScanStageFeed() {}

  static boolean serves(GeneratedStage stage) {
    return stage.input() instanceof ScannedRows scan && scan.isBare();
  }

  /**
   * Returns false, before it has taken any row, if the stage's columns cannot be taken.
   *
   * @param pump runs the stage, and hands on each row in question
   */
  static boolean drain(
      GeneratedStage stage,
      ReadRequest reading,
      boolean beneathSort,
      Consumer<Consumer<InternalRow>> pump) {
    if (!serves(stage)) {
      return false;
    }
    ScannedRows scan = (ScannedRows) stage.input();
    KnownStage known = KnownStage.of(stage, reading.row(), beneathSort);
    known.saw(scan.rowsInBatch());
    if (known.rowsToWaitFor() > 0) {
      reading.decline(
          Reason.SMALL_TASK,
          "the stage's first batch has under " + KnownStage.ROWS_WORTH_REWRITING + " rows");
      return false;
    }
    Optional<StageOutput> exit = known.proof().map(proof -> proof.exits().get(0));
    if (exit.isEmpty() || !(exit.get().input() instanceof StageOutput.Rows input)) {
      reading.decline(Reason.NOT_PASS_THROUGH, known.obstacle());
      return false;
    }
    return scan.drainThrough(
        reading,
        exit.get().recipe(stage.references()),
        new Narrowing(input.needed(), () -> fieldsLookedAt(stage, known, input)),
        pump);
  }

  /** If the code compiles without its other reads, nothing else depends on those. */
  private static Set<Integer> fieldsLookedAt(
      GeneratedStage stage, KnownStage known, StageOutput.Rows input) {
    if (known.variant(stage, false).isEmpty()) {
      throw Mismatch.of("the task's input", known.obstacle());
    }
    return known.proof().orElseThrow().fieldsReadByVariant(input);
  }
}
