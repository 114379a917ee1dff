package io.rowview.engine.plan;

import io.rowview.engine.sort.Sort;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import scala.collection.Iterator;

/** The rows that a sort in front of a write is about to take. They can be read once, in one way. */
public interface SortInput {
  Sort sort();

  /** False if it is sure to give only rows. */
  boolean mayGiveColumns(StructType schema);

  /** Hands every row to the reading, and none to the sort. */
  void divert(ReadRequest reading);

  /**
   * Hands every row to the reading, and as Spark builds it to the sort. Returns the sort's output.
   */
  Iterator<InternalRow> tee(ReadRequest reading);
}
