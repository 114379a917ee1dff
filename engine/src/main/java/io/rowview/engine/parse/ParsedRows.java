package io.rowview.engine.parse;

import io.rowview.engine.column.Column;
import io.rowview.engine.host.Unchecked;
import java.util.NoSuchElementException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/**
 * The rows of one file, in Spark's order, with its parser's rows in the places of odd records. They
 * can be pulled as views, which reads nothing ahead, and taken as batches, in any mix.
 */
public final class ParsedRows extends AbstractIterator<InternalRow> {
  /** Let go at the end, since Spark keeps this iterator, and they may hold a very long line. */
  private @Nullable RecordFeed feed;

  private @Nullable ParsedColumns columns;
  private Column[] batch = {};
  private @Nullable Iterator<InternalRow> ofOddRecord;
  private @Nullable InternalRow ready;

  /** Met while a batch was filled. Stock would first have handed on the rows of that batch. */
  private @Nullable Throwable failure;

  public ParsedRows(RecordFeed feed, ParsedColumns columns) {
    this.feed = feed;
    this.columns = columns;
  }

  /** These rows after one step of Spark's, which still lead back to them. */
  public final class Mapped<T> extends AbstractIterator<T> {
    private final Function1<InternalRow, T> step;

    private Mapped(Function1<InternalRow, T> step) {
      this.step = step;
    }

    public ParsedRows source() {
      return ParsedRows.this;
    }

    @Override
    public boolean hasNext() {
      return ParsedRows.this.hasNext();
    }

    @Override
    public T next() {
      return step.apply(ParsedRows.this.next());
    }
  }

  @Override
  public <T> Iterator<T> map(Function1<InternalRow, T> step) {
    return new Mapped<>(step);
  }

  @Override
  public boolean hasNext() {
    if (failure != null) {
      throw Unchecked.rethrow(failure);
    }
    while (ready == null && feed != null && columns != null) {
      ParsedColumns gathered = columns;
      gathered.dropTakenRows();
      if (step(feed, gathered)) {
        ready = gathered.lastRow();
      }
    }
    return ready != null;
  }

  @Override
  public InternalRow next() {
    InternalRow row = hasNext() ? ready : null;
    if (row == null) {
      throw new NoSuchElementException();
    }
    ready = null;
    return row;
  }

  /**
   * Fills {@link #columns} with the next rows, and returns how many. With 0, whatever comes next
   * has to be pulled.
   */
  public int nextBatch() {
    RecordFeed records = feed;
    ParsedColumns gathered = columns;
    batch = new Column[0];
    if (ready != null || records == null || gathered == null || failure != null) {
      return 0;
    }
    gathered.clear();
    try {
      while (ready == null && feed != null && !gathered.isFull()) {
        step(records, gathered);
        if (ready != null && gathered.isSmall(records) && gathered.tryAdd(ready)) {
          ready = null;
        }
      }
    } catch (Throwable thrown) {
      failure = thrown;
    }
    batch = gathered.columns();
    return gathered.rows();
  }

  public Column[] columns() {
    return batch;
  }

  /** Returns whether the columns have got a row. */
  private boolean step(RecordFeed records, ParsedColumns gathered) {
    try {
      return takeRowOrRecord(records, gathered);
    } catch (Throwable thrown) {
      // A task that ignores corrupt files goes on, and needs its budget.
      end(gathered);
      throw thrown;
    }
  }

  private boolean takeRowOrRecord(RecordFeed records, ParsedColumns gathered) {
    Iterator<InternalRow> stock = ofOddRecord;
    if (stock != null && stock.hasNext()) {
      ready = stock.next();
      return false;
    }
    ofOddRecord = null;
    if (!records.advance()) {
      end(gathered);
      return false;
    }
    ParsedColumns.Outcome outcome = gathered.add(records);
    if (outcome == ParsedColumns.Outcome.ODD) {
      ofOddRecord = records.parseBySpark();
    }
    return outcome == ParsedColumns.Outcome.ADDED;
  }

  private void end(ParsedColumns gathered) {
    gathered.close();
    feed = null;
    columns = null;
  }
}
