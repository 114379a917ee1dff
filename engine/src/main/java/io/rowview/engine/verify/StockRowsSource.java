package io.rowview.engine.verify;

import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.source.Source;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.Iterator;

/**
 * A source that, as it is drained, also gives a consumer each row as Spark's own code builds it.
 */
record StockRowsSource(Source source, Consumer<InternalRow> consumer) implements Source {
  @Override
  public void drain(ReadRequest request) {
    source.drain(request.withStockRowsFor(consumer));
  }

  @Override
  public Iterator<InternalRow> rows() {
    return source.rows();
  }

  @Override
  public boolean mayGiveColumns() {
    return source.mayGiveColumns();
  }
}
