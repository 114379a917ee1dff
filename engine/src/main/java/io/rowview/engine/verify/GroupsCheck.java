package io.rowview.engine.verify;

import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.source.Source;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/** Where grouping has found no row, Spark writes no file, so the routes are compared at once. */
final class GroupsCheck extends AbstractIterator<InternalRow> implements Source {
  private final Source grouped;
  private final RouteCheck check;
  private boolean pulled;

  GroupsCheck(Source grouped, RouteCheck check) {
    this.grouped = grouped;
    this.check = check;
  }

  @Override
  public boolean hasNext() {
    boolean more = grouped.rows().hasNext();
    if (!more && !pulled) {
      check.compare();
    }
    return more;
  }

  @Override
  public InternalRow next() {
    pulled = true;
    return grouped.rows().next();
  }

  @Override
  public Iterator<InternalRow> rows() {
    return this;
  }

  @Override
  public void drain(ReadRequest request) {
    grouped.drain(request);
  }

  @Override
  public boolean mayGiveColumns() {
    return grouped.mayGiveColumns();
  }
}
