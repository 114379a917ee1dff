package io.rowview.engine.verify;

import io.rowview.engine.column.Column;
import io.rowview.engine.format.FileStream;
import io.rowview.engine.view.ReadOnlyRow;
import io.rowview.engine.view.RowView;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.types.StructType;

/** A writer of Spark's that no patch has touched, and the checksums of its bytes and of ours. */
final class StockTwin implements Twin {
  private final OutputWriter stock;
  private final FileStream realStream;
  private final FileStream stockStream;
  private final Checksums real;
  private final Checksums expected;
  private final RowView view = new RowView();
  private final UnsafeProjection toUnsafe;
  private final Runnable release;
  private boolean closed;

  StockTwin(
      FileStream realStream,
      OutputWriter stock,
      FileStream stockStream,
      StructType schema,
      Runnable release) {
    this.toUnsafe = UnsafeProjection.create(schema);
    this.release = release;
    this.stock = stock;
    this.realStream = realStream;
    this.stockStream = stockStream;
    this.real = new Checksums(realStream);
    this.expected = new Checksums(stockStream);
  }

  /** The twin never sees a view of ours, or a fault in views would be made on both sides. */
  @Override
  public void write(InternalRow row) {
    stock.write(row instanceof ReadOnlyRow ? toUnsafe.apply(row) : row);
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    for (int row = from; row < to; row++) {
      write(view.at(columns, row));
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
          column.map(name -> "column " + name).orElse(stockStream.remainder())
              + " has other bytes"
              + stockStream.columnSummingToNan().map(StockTwin::nanCaveat).orElse(""));
    }
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      try {
        stock.close();
      } finally {
        release.run();
      }
    }
  }

  /** Which of two unlike NaNs a sum keeps changes as the JIT compiles ORC's code. */
  private static String nanCaveat(String column) {
    return " (column "
        + column
        + " sums to NaN, and the bits of such a sum can differ between runs of Spark itself)";
  }
}
