package io.rowview.verify;

import io.rowview.column.Column;
import io.rowview.host.FileStream;
import io.rowview.view.RowView;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;

/** A writer of Spark's that no patch has touched, and the checksums of its bytes and of ours. */
final class StockTwin implements Twin {
  private final OutputWriter stock;
  private final FileStream realStream;
  private final FileStream stockStream;
  private final Checksums real;
  private final Checksums expected;
  private final RowView view = new RowView();
  private boolean closed;

  StockTwin(FileStream realStream, OutputWriter stock) {
    this.stock = stock;
    this.realStream = realStream;
    this.stockStream = FileStream.of(stock);
    this.real = new Checksums(realStream);
    this.expected = new Checksums(stockStream);
  }

  @Override
  public void write(InternalRow row) {
    stock.write(row);
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    for (int row = from; row < to; row++) {
      stock.write(view.at(columns, row));
    }
  }

  @Override
  public void compare() {
    close();
    if (!real.hasSameBytesAs(expected)) {
      Optional<String> column =
          real.firstOtherColumn(expected)
              .or(() -> realStream.columnWithOtherStatistics(stockStream));
      throw Mismatch.of(
          stock.path(),
          column.map(name -> "column " + name).orElse("the footer or an index")
              + " has other bytes"
              + stockStream.columnSummingToNan().map(StockTwin::nanCaveat).orElse(""));
    }
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      stock.close();
    }
  }

  /** Which of two unlike NaNs a sum keeps changes as the JIT compiles ORC's code. */
  private static String nanCaveat(String column) {
    return " (column "
        + column
        + " sums to NaN, and the bits of such a sum can differ between runs of Spark itself)";
  }
}
