package io.rowview.bench.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A write that is measured at two sizes.
 *
 * @param scan whether it reads a Parquet copy of the query's rows, and so has column batches
 */
record SweepCase(Dimension dimension, String format, boolean sorted, boolean scan) {
  static List<SweepCase> all(boolean scan) {
    List<SweepCase> cases = new ArrayList<>();
    for (Dimension dimension : Dimension.values()) {
      for (String format : List.of("parquet", "orc", "json", "csv", "avro")) {
        if (dimension.isNested() && format.equals("csv")) {
          continue;
        }
        if (dimension != Dimension.KEY_LENGTH) {
          cases.add(new SweepCase(dimension, format, false, scan));
        }
        cases.add(new SweepCase(dimension, format, true, scan));
      }
    }
    return cases;
  }

  /** Without these, the agent's figures would be stock's. */
  Set<String> patches() {
    return sorted || dimension == Dimension.KEYS ? Set.of(format, "group") : Set.of(format);
  }

  @Override
  public String toString() {
    return dimension + "/" + format + (sorted ? "/sorted" : "");
  }
}
