package io.rowview.advice.iceberg.file;

import io.rowview.engine.column.FileSink;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.io.FileAppender;
import org.apache.spark.sql.catalyst.InternalRow;

/**
 * Takes the place of Iceberg's appender in its writer of one data file. An abort asks even a file
 * that has no footer for its length and its metrics, and only then deletes it.
 */
final class EncodingAppender implements FileAppender<InternalRow> {
  private final IcebergWriter stock;
  private final FileSink file;
  private final LongConsumer toldLength;
  private boolean closing;

  EncodingAppender(IcebergWriter stock, FileSink file, LongConsumer toldLength) {
    this.stock = stock;
    this.file = file;
    this.toldLength = toldLength;
  }

  @Override
  public void add(InternalRow row) {
    file.write(row);
  }

  /** Iceberg begins the next file by this, so it must count every row so far. */
  @Override
  public long length() {
    if (closing) {
      return stock.isWhole() ? stock.appender().length() : 0;
    }
    file.flush();
    long length = stock.appender().length();
    toldLength.accept(length);
    return length;
  }

  @Override
  public Metrics metrics() {
    return stock.isWhole() ? stock.appender().metrics() : new Metrics(0L, null, null, null, null);
  }

  @Override
  public List<Long> splitOffsets() {
    return stock.isWhole() ? stock.appender().splitOffsets() : List.of();
  }

  @Override
  public void close() {
    closing = true;
    file.close();
  }
}
