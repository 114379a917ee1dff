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
   * Where the rows come from.
   *
   * @param batches whether the writer gets a scan's columns
   * @param columnar whether the bytes are of Parquet or ORC, and not of text that must be parsed
   */
  public record Input(boolean batches, boolean columnar, long bytes, long shuffledRows) {}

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
    amounts.put(input.columnar ? Term.SCANNED_BYTES : Term.PARSED_BYTES, (double) input.bytes);
    amounts.put(Term.PARSED_VALUES, input.columnar || input.bytes == 0 ? 0 : values);
    amounts.put(Term.BATCH_VALUES, input.batches ? values : 0);
    amounts.put(Term.SHUFFLED_ROWS, (double) input.shuffledRows);
    amounts.put(Term.SHUFFLED_VALUES, input.shuffledRows * valuesPerRow);
    amounts.put(Term.SORTED_ROWS, patches.contains(Patch.GROUP) ? (double) rows : 0);
    amounts.put(Term.SORTED_VALUES, patches.contains(Patch.GROUP) ? values : 0);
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
