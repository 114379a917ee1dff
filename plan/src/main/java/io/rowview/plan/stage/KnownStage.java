package io.rowview.plan.stage;

import io.rowview.engine.column.Shape;
import io.rowview.plan.rewrite.StageProof;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.rdd.InputFileBlockHolder;
import org.apache.spark.sql.catalyst.expressions.codegen.GeneratedClass;
import org.jspecify.annotations.Nullable;

/** What this executor has learnt of one stage's code, over all the tasks that have run it. */
public final class KnownStage {
  /**
   * A proof and a compilation take tens of milliseconds, so a stage gets them once it has had about
   * a batch of rows.
   */
  public static final int ROWS_WORTH_REWRITING = 4000;

  private static final long BYTES_WORTH_REWRITING = 256 << 10;

  private static final RecentStages<KnownStage> KNOWN = new RecentStages<>();

  private final String source;
  private final Shape row;
  private final boolean beneathSort;
  private final AtomicLong rowsSeen = new AtomicLong();

  /** By whether they are verified. */
  private final Map<Boolean, Optional<GeneratedClass>> variants = new HashMap<>();

  private StageProof.@Nullable Verdict verdict;
  private String compilerError = "";

  private KnownStage(String source, Shape row, boolean beneathSort) {
    this.source = source;
    this.row = row;
    this.beneathSort = beneathSort;
  }

  static KnownStage of(GeneratedStage stage, Shape row, boolean beneathSort) {
    return KNOWN.of(
        stage,
        List.of(row.type(), beneathSort),
        source -> new KnownStage(source, row, beneathSort));
  }

  void saw(long rows) {
    rowsSeen.addAndGet(rows);
  }

  /** How many more rows it must have before it is worth rewriting. */
  long rowsToWaitFor() {
    return Math.max(0, ROWS_WORTH_REWRITING - rowsSeen.get());
  }

  /** For a stage that is not asked again, by its first batch or else by its first file. */
  boolean isWorthRewritingFor(int rowsInBatch) {
    return rowsInBatch >= rowsToWaitFor()
        || InputFileBlockHolder.getLength() >= BYTES_WORTH_REWRITING;
  }

  Optional<StageProof> proof() {
    return verdict().proof();
  }

  /** Nothing without a proof, or if the variant does not compile. */
  synchronized Optional<GeneratedClass> variant(GeneratedStage stage, boolean verified) {
    return variants.computeIfAbsent(
        verified, unused -> proof().flatMap(proof -> compile(stage, proof.variant(verified))));
  }

  /** Why there is no proof, or no variant. */
  synchronized String obstacle() {
    return compilerError.isEmpty() ? verdict().obstacle() : compilerError;
  }

  private synchronized StageProof.Verdict verdict() {
    if (verdict == null) {
      verdict = StageProof.of(source, row, beneathSort);
    }
    return verdict;
  }

  private Optional<GeneratedClass> compile(GeneratedStage stage, String variant) {
    try {
      return Optional.of(stage.compile(variant));
    } catch (Exception failure) {
      // Spark's message has the compiler's on its first line.
      compilerError =
          "the rewritten stage does not compile: " + failure.toString().split("\n", 2)[0];
      return Optional.empty();
    }
  }
}
