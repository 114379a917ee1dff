package io.rowview.matrix;

import java.util.List;

/**
 * The targets of releases 0.1.0 and 0.2.0 that include all of a patch's present ones. A build that
 * passed with them still proves that patch, since its file has the hash of every member.
 */
final class EarlierTargets {
  static final Targets WIDER =
      Targets.parse(
          """
      [spark: fills]
      org.apache.spark.sql.execution.vectorized.WritableColumnVector
      org.apache.spark.sql.execution.vectorized.OnHeapColumnVector
      org.apache.spark.sql.execution.vectorized.OffHeapColumnVector
      """);

  private EarlierTargets() {}

  /** Replaces those proofs by proofs for the present targets. */
  static void narrow(List<Comparison> comparisons, Targets present) {
    for (Comparison comparison : comparisons) {
      for (Build build : comparison.builds()) {
        for (Part part : WIDER.parts()) {
          if (build.hasProof(part, WIDER.of(part).hash())) {
            Targets own = present.in(build.library()).of(part);
            build.proofs().put(part, new Build.Proof(build.fingerprint().digest(own), own.hash()));
          }
        }
      }
    }
  }
}
