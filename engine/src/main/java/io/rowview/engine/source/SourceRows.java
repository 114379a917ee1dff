package io.rowview.engine.source;

import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/** Carries a source through Spark's code, which hands on iterators. It gives the source's rows. */
public final class SourceRows extends AbstractIterator<InternalRow> {
  private final Source source;
  private final Iterator<InternalRow> rows;

  public SourceRows(Source source) {
    this.source = source;
    this.rows = source.rows();
  }

  public static Optional<Source> carriedBy(Iterator<?> rows) {
    return rows instanceof SourceRows carrier ? Optional.of(carrier.source) : Optional.empty();
  }

  @Override
  public boolean hasNext() {
    return rows.hasNext();
  }

  @Override
  public InternalRow next() {
    return rows.next();
  }
}
