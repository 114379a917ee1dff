package io.rowview.report;

import java.util.Locale;

/** An amount of work in a write, to which the {@link SavingModel} gives a cost. */
public enum Term {
  PARQUET_VALUES,
  ORC_VALUES,
  TEXT_VALUES,
  COLUMNAR_BYTES,
  TEXT_BYTES,
  FILES,
  BATCH_VALUES,
  SCANNED_BYTES,
  PARSED_BYTES,
  PARSED_VALUES,
  SHUFFLED_VALUES,
  SHUFFLED_ROWS,
  SORTED_VALUES,
  SORTED_ROWS,
  DELTA_VALUES,
  ICEBERG_VALUES;

  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
