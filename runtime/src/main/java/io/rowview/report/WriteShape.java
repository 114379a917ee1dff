package io.rowview.report;

import io.rowview.matrix.Patch;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;

/**
 * What both a task and an event log can tell of a write.
 *
 * @param patches those that do work in it
 */
public record WriteShape(
    Input input, long rows, double valuesPerRow, long bytes, long files, Set<Patch> patches) {
  /**
   * What the stage reads at a cost of its own. A scan of Parquet or ORC is priced with the values
   * that are written, since Spark leaves vectored reads out of its count of bytes.
   *
   * @param parsedBytes those of CSV, JSON and other formats of rows
   */
  public record Input(long parsedBytes, long shuffledRows) {}

  public boolean isEncoded() {
    return isColumnar() || isText();
  }

  public Map<Term, Double> amounts() {
    double values = rows * valuesPerRow;
    Map<Term, Double> amounts = new EnumMap<>(Term.class);
    amounts.put(Term.FILES, (double) files);
    if (isEncoded()) {
      amounts.put(
          isText()
              ? Term.TEXT_VALUES
              : patches.contains(Patch.ORC) ? Term.ORC_VALUES : Term.PARQUET_VALUES,
          values);
      amounts.put(isText() ? Term.TEXT_BYTES : Term.COLUMNAR_BYTES, (double) bytes);
    }
    amounts.put(Term.PARSED_BYTES, (double) input.parsedBytes);
    amounts.put(Term.SHUFFLED_ROWS, (double) input.shuffledRows);
    amounts.put(Term.SORTED_ROWS, patches.contains(Patch.GROUP) ? (double) rows : 0);
    amounts.put(Term.DELTA_VALUES, patches.contains(Patch.DELTA) ? values : 0);
    amounts.put(Term.ICEBERG_VALUES, patches.contains(Patch.ICEBERG) ? values : 0);
    return amounts;
  }

  private boolean isColumnar() {
    return patches.contains(Patch.PARQUET) || patches.contains(Patch.ORC);
  }

  private boolean isText() {
    return patches.contains(Patch.CSV) || patches.contains(Patch.JSON);
  }
}
