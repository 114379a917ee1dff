package io.rowview.engine.source;

import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.Iterator;

/**
 * A task's rows, which can be pulled as Spark builds them, or drained as columns. Generated code
 * does not know the schema of its rows, so the request states it.
 */
public interface Source {
  /** Stock's rows. Every call returns the same iterator. */
  Iterator<InternalRow> rows();

  /** Hands the request all rows that have not been pulled. */
  void drain(ReadRequest request);

  /** False if it is sure to give only rows. */
  boolean mayGiveColumns();

  /** The input of the sort whose rows these are. None of them may have been asked for. */
  default Optional<SortInput> topSort() {
    return Optional.empty();
  }
}
