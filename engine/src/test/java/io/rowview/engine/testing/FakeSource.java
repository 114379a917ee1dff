package io.rowview.engine.testing;

import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.source.Source;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.Iterator;

/** A scan with {@link FakeWrite}'s schema. */
public final class FakeSource implements Source {
  private final Iterator<InternalRow> stock;
  private final List<InternalRow> inColumns;

  public FakeSource(List<InternalRow> rows) {
    this(rows, rows);
  }

  /** Its columns can have other rows than Spark's code builds, as after a fault in a reader. */
  public FakeSource(List<InternalRow> stock, List<InternalRow> inColumns) {
    this.stock = Catalyst.iterator(stock);
    this.inColumns = inColumns;
  }

  @Override
  public Iterator<InternalRow> rows() {
    return stock;
  }

  @Override
  public boolean mayGiveColumns() {
    return true;
  }

  @Override
  public void drain(ReadRequest request) {
    if (request.takesColumns()) {
      Catalyst.pull(stock).forEach(request::show);
      request.inColumns(sink -> Batches.feedAtOnce(FakeWrite.SCHEMA, inColumns, sink));
    } else {
      request.writeAll(stock);
    }
  }
}
