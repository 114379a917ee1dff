package io.rowview.engine.write.route;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.FileSink;
import io.rowview.engine.view.RowView;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;

/**
 * A writer that opens its file only after the first rows. From then on, columns go to that file's
 * encoder.
 */
final class LateEncoderSink implements FileSink {
  private final OutputWriter writer;
  private final Supplier<Optional<FileSink>> finder;
  private final Projections.Lease rowBuilder;
  private final RowView view = new RowView();
  private Optional<FileSink> encoded = Optional.empty();

  LateEncoderSink(
      OutputWriter writer, Supplier<Optional<FileSink>> finder, Projections.Lease rowBuilder) {
    this.writer = writer;
    this.finder = finder;
    this.rowBuilder = rowBuilder;
  }

  @Override
  public void write(InternalRow row) {
    writer.write(row);
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    int next = from;
    while (next < to && !isEncoded()) {
      writer.write(rowBuilder.apply(view.at(columns, next++)));
    }
    if (next < to) {
      encoded.orElseThrow().write(columns, next, to);
    }
  }

  @Override
  public void flush() {
    if (isEncoded()) {
      encoded.orElseThrow().flush();
    }
  }

  @Override
  public void close() {
    writer.close();
    rowBuilder.release();
  }

  @Override
  public void abandon() {
    try {
      if (isEncoded()) {
        encoded.orElseThrow().abandon();
      }
    } finally {
      writer.close();
    }
  }

  private boolean isEncoded() {
    encoded = encoded.or(finder);
    return encoded.isPresent();
  }
}
