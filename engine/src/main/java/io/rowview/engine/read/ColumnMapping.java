package io.rowview.engine.read;

import java.util.List;

/**
 * How a stage that only passes columns through makes its rows from batches.
 *
 * @param fields for each field of a row, its column of the batch
 */
public record ColumnMapping(List<Origin> fields) {
  /**
   * Where one field comes from.
   *
   * @param nullable whether Spark asks the vector for nulls
   * @param emptyIsNull whether an empty string becomes null, as it does in a partition column
   */
  public record Origin(int column, boolean nullable, boolean emptyIsNull) {}
}
