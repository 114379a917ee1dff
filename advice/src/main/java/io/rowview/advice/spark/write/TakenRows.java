package io.rowview.advice.spark.write;

import io.rowview.engine.plan.RowSource;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/**
 * Stands in for a task's iterator, and carries its source from the task's start to its data writer.
 */
final class TakenRows extends AbstractIterator<InternalRow> {
  final RowSource source;
  private @Nullable Iterator<InternalRow> rows;

  TakenRows(RowSource source) {
    this.source = source;
  }

  @Override
  public boolean hasNext() {
    return rows == null ? source.hasRows() : rows.hasNext();
  }

  @Override
  public InternalRow next() {
    if (rows == null) {
      rows = source.asRows();
    }
    return rows.next();
  }
}
