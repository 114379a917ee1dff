package io.rowview.engine.plan;

import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.Iterator;

/**
 * Empties an iterator of Spark's, and takes columns in place of rows wherever it can see through
 * that.
 */
@FunctionalInterface
public interface RowFeed {
  void drain(Iterator<InternalRow> rows, Reading reading);

  /** The input of the sort whose rows these are. None of them may have been asked for. */
  default Optional<SortInput> topSort(Iterator<InternalRow> rows) {
    return Optional.empty();
  }
}
