package io.rowview.engine.plan;

import io.rowview.engine.task.WriteTask;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.Iterator;

/**
 * Empties an iterator of Spark's, and takes columns in place of rows wherever it can see through
 * that.
 */
@FunctionalInterface
public interface RowFeed {
  void drain(Iterator<InternalRow> rows, ReadRequest reading);

  /**
   * The input of the sort whose rows these are. None of them may have been asked for. A sort whose
   * code cannot be compared is noted in the task.
   */
  default Optional<SortInput> topSort(Iterator<InternalRow> rows, WriteTask task) {
    return Optional.empty();
  }
}
