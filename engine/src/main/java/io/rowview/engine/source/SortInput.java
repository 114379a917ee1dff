package io.rowview.engine.source;

import org.apache.spark.sql.execution.UnsafeExternalRowSorter;
import org.apache.spark.sql.types.StructType;

/** The rows that a sort of Spark's is about to take. */
public interface SortInput {
  Sort sort();

  /** False if it is sure to give only rows. */
  boolean mayGiveColumns(StructType schema);

  /** Hands every row to the request, and none to the sort. */
  void drain(ReadRequest request);

  /** An empty sorter, as Spark makes it for this sort. */
  UnsafeExternalRowSorter newStockSorter();
}
