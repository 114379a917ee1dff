package io.rowview.report;

import java.util.Locale;

/** An amount of work in a write, to which the {@link SavingModel} gives a cost. */
public enum Term {
  PARQUET_VALUES,
  ORC_VALUES,
  TEXT_VALUES,
  COLUMNAR_BYTES,
  TEXT_BYTES,
  SORTED_ROWS,
  DELTA_VALUES,
  ICEBERG_VALUES,
  FILES,
  PARSED_BYTES,
  SHUFFLED_ROWS;

  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
