package io.rowview.engine.verify;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.source.Source;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/** A source whose rows a watcher sees too, whether they are pulled or drained. */
final class WatchedSource extends AbstractIterator<InternalRow> implements Source {
  private final Source source;
  private final RowSink watcher;
  private final Runnable atEnd;

  /** The last step runs whenever the source is found to have ended. */
  WatchedSource(Source source, RowSink watcher, Runnable atEnd) {
    this.source = source;
    this.watcher = watcher;
    this.atEnd = atEnd;
  }

  @Override
  public boolean hasNext() {
    boolean more = source.rows().hasNext();
    if (!more) {
      atEnd.run();
    }
    return more;
  }

  @Override
  public InternalRow next() {
    InternalRow row = source.rows().next();
    watcher.write(row);
    return row;
  }

  @Override
  public Iterator<InternalRow> rows() {
    return this;
  }

  @Override
  public void drain(ReadRequest request) {
    source.drain(
        request.beneath(request.schema(), request.sink().and(watcher), request.stockRows()));
    atEnd.run();
  }

  @Override
  public boolean mayGiveColumns() {
    return source.mayGiveColumns();
  }
}
