package io.rowview.engine.shuffle;

import io.rowview.engine.read.RowGatherer;
import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.source.Source;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/**
 * The rows that a task reads from a shuffle. The first of each block comes through Spark's
 * iterators, which fetch and open the blocks. The others come straight from the block's stream.
 */
public final class ShuffledRows extends AbstractIterator<InternalRow> implements Source {
  private final Iterator<InternalRow> stock;
  private final OpenedStreams streams;
  private final TaskContext context;
  private @Nullable RowStream opened;
  private @Nullable RowStream current;

  public ShuffledRows(Iterator<InternalRow> stock, OpenedStreams streams, TaskContext context) {
    this.stock = stock;
    this.streams = streams;
    this.context = context;
  }

  @Override
  public boolean hasNext() {
    if (current != null && current.hasNext()) {
      context.killTaskIfInterrupted();
      return true;
    }
    return hasNextInSpark();
  }

  @Override
  public InternalRow next() {
    if (current != null && current.hasNext()) {
      return current.take();
    }
    InternalRow row = stock.next();
    current = opened != null && opened.hasGiven(row) ? opened : null;
    opened = null;
    return row;
  }

  @Override
  public Iterator<InternalRow> rows() {
    return this;
  }

  /** A sort or another shuffle would only make rows of them again. */
  @Override
  public boolean mayGiveColumns() {
    return false;
  }

  @Override
  public void drain(ReadRequest request) {
    if (!request.takesColumns() || request.rebuildsRows()) {
      request.writeAll(this);
      return;
    }
    request.inColumns(
        sink -> {
          RowGatherer gatherer = new RowGatherer(request.row(), sink, request.task().budget());
          try {
            while (hasNext()) {
              InternalRow row = next();
              gatherer.add(row);
              request.show(row);
            }
          } finally {
            // Stock would have written these before any later failure of the input.
            gatherer.flush();
          }
          gatherer.close();
        });
  }

  private boolean hasNextInSpark() {
    current = null;
    boolean more = stock.hasNext();
    RowStream latest = streams.takeLatest();
    opened = latest == null ? opened : latest;
    return more;
  }
}
