package io.rowview.advice.shuffle;

import static io.rowview.matrix.Patch.SHUFFLE;
import static io.rowview.matrix.Patch.VIEWS;

import io.rowview.catalog.CertifyCase;
import java.util.List;

/**
 * The shuffles that {@code certify} compares. Each partition becomes a file, which shows where its
 * rows went and in which order. The verified runs compare the bytes in between.
 */
final class ShuffleCases {
  private ShuffleCases() {}

  static List<CertifyCase> all() {
    String plainKeys = "bool, i8, i16, i32, i64, few, bin, day, ts, d9";
    return List.of(
        shuffle("hash", "select /*+ repartition(3, " + plainKeys + ") */ * from flat")
            .runWith(SHUFFLE)
            .runWith(SHUFFLE, VIEWS)
            .andVerified(),
        shuffle("round-robin", "select /*+ repartition(3) */ * from nested")
            .runWith(SHUFFLE, VIEWS)
            .andVerified(),
        shuffle("ties", "select /*+ repartition(2) */ part, label from flat").runWith(SHUFFLE),
        // The sample holds every row, so the bounds do not depend on its seed.
        shuffle("range", "select /*+ repartition_by_range(3, many, id) */ id, many from flat")
            .setting("execution.rangeExchange.sampleSizePerPartition", 5000)
            .runWith(SHUFFLE, VIEWS),
        shuffle("many", "select /*+ rebalance(id) */ *, repeat(drift, 4) long from flat")
            .setting("shuffle.partitions", 201)
            .setting("shuffle.orderIndependentChecksum.enabled", true)
            .runWith(SHUFFLE, VIEWS)
            .andVerified());
  }

  private static CertifyCase shuffle(String name, String query) {
    return new CertifyCase("shuffle-" + name, "parquet", query).blaming(SHUFFLE);
  }
}
