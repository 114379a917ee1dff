package io.rowview.engine.verify;

import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.ObservedFile;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.write.DataWriter;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** Shows a {@link RouteCheck} each file that Spark's data writer names, and what it is given. */
final class WatchedDataWriter implements DataWriter {
  private final DataWriter stock;
  private final RouteCheck check;

  /** That of the file which has just been named. */
  private @Nullable InternalRow firstRow;

  WatchedDataWriter(DataWriter stock, RouteCheck check) {
    this.stock = stock;
    this.check = check;
  }

  @Override
  public NamedFile nameFileFor(InternalRow row) {
    firstRow = row;
    return stock.nameFileFor(row);
  }

  @Override
  public UnaryOperator<FileSink> tracking(String path) {
    RowSink digest = check.watch(path, firstRow);
    UnaryOperator<FileSink> tracking = stock.tracking(path);
    return file -> new ObservedFile(tracking.apply(file), digest, () -> {}, () -> {});
  }

  @Override
  public void handOverOpenFile(Consumer<NamedFile> taker) {
    stock.handOverOpenFile(taker);
  }

  @Override
  public void count(long rows) {
    stock.count(rows);
  }

  @Override
  public void closed(String path) {
    stock.closed(path);
  }

  @Override
  public Throwable errorFor(String path, Throwable failure) {
    return stock.errorFor(path, failure);
  }

  @Override
  public TaskAttemptContext context() {
    return stock.context();
  }
}
