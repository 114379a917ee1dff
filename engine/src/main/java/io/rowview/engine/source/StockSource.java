package io.rowview.engine.source;

import io.rowview.runtime.Reason;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.Iterator;

/** Rows of Spark's, behind which no columns have been found. */
public record StockSource(Iterator<InternalRow> rows) implements Source {
  @Override
  public void drain(ReadRequest request) {
    request.decline(Reason.NOT_PASS_THROUGH, "no scan's batches feed the write");
    request.writeAll(rows);
  }

  @Override
  public boolean mayGiveColumns() {
    return false;
  }
}
