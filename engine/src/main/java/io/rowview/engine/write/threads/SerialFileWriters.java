package io.rowview.engine.write.threads;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.host.Unchecked;
import io.rowview.engine.write.DataWriter;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** Writes each file on the task's thread. */
public final class SerialFileWriters implements FileWriters {
  private final DataWriter stock;
  private String path = "";
  private @Nullable FileSink file;
  private boolean failed;

  public SerialFileWriters(DataWriter stock) {
    this.stock = stock;
  }

  @Override
  public boolean isConcurrent() {
    return false;
  }

  @Override
  public void begin(String newPath, Supplier<FileSink> opener) {
    path = newPath;
    guard(() -> file = opener.get());
  }

  @Override
  public void write(InternalRow row) {
    try {
      Objects.requireNonNull(file).write(row);
    } catch (Throwable failure) {
      throw fail(failure);
    }
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    guard(() -> Objects.requireNonNull(file).write(columns, from, to));
  }

  @Override
  public void write(Consumer<RowSink> rows) {
    rows.accept(this);
  }

  @Override
  public void end() {
    FileSink ending = Objects.requireNonNull(file);
    file = null;
    guard(
        () -> {
          ending.close();
          stock.closed(path);
        });
  }

  @Override
  public void finish() {}

  @Override
  public Throwable abort(Throwable cause) {
    if (file == null) {
      return cause;
    }
    if (failed) {
      file.abandonAfter(cause);
      return cause;
    }
    try {
      file.flush();
    } catch (Throwable earlier) {
      Throwable first = stock.errorFor(path, earlier);
      file.abandonAfter(first);
      return first;
    }
    file.closeAfter(cause);
    return cause;
  }

  private RuntimeException fail(Throwable failure) {
    failed = true;
    return Unchecked.rethrow(stock.errorFor(path, failure));
  }

  private void guard(Runnable step) {
    try {
      step.run();
    } catch (Throwable failure) {
      throw fail(failure);
    }
  }
}
