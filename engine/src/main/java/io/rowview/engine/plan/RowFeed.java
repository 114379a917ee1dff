package io.rowview.engine.plan;

import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.Iterator;

/**
 * Empties an iterator of Spark's, and takes columns in place of rows wherever it can see through
 * that.
 */
@FunctionalInterface
public interface RowFeed {
  void drain(Iterator<InternalRow> rows, Reading reading);
}
