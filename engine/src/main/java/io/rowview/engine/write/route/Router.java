package io.rowview.engine.write.route;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.spill.Run;
import io.rowview.engine.task.WriteTask;
import io.rowview.engine.verify.RouteCheck;
import io.rowview.engine.view.RowView;
import io.rowview.engine.write.job.DataWriter;
import io.rowview.engine.write.job.WriteJob;
import io.rowview.engine.write.threads.FileWriters;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** Cuts rows into files where Spark would: at a new key, and at {@code maxRecordsPerFile}. */
public final class Router implements RowSink {
  private final DataWriter stock;
  private final Optional<RouteCheck> check;
  private final DataColumns data;
  private final boolean keyed;
  private final FileSinks sinks;
  private final FileWriters files;
  private final long maxRows;
  private final RowView view = new RowView();
  private boolean open;
  private long rowsInFile;

  /** The rows in the open file that Spark has counted by itself. */
  private long rowsCounted;

  /** The write must be {@linkplain ViewEligibility eligible}. */
  public Router(WriteTask task, WriteJob job, DataWriter stock, Optional<RouteCheck> check) {
    this.stock = stock;
    this.check = check;
    this.data = new DataColumns(job);
    this.keyed = !job.fileKeys().isEmpty();
    this.sinks = new FileSinks(task, job, stock.context());
    this.files = WriterChoice.choose(task, job, stock);
    this.maxRows = job.maxRowsPerFile();
  }

  /** Comes before the first row. From here on, the router must be finished or aborted. */
  public void start() {
    stock.handOverOpenFile(file -> begin(file, null));
  }

  /** Returns once every file is closed. */
  public void finish() {
    endFile();
    files.finish();
  }

  /** Returns, once every file is closed, the error that stock would have met first. */
  public Throwable abort(Throwable cause) {
    return files.abort(cause);
  }

  /** Whether some writer had to be given unsafe rows for columns. */
  public boolean builtRows() {
    return sinks.builtRows();
  }

  void nextKey() {
    endFile();
  }

  @Override
  public void write(InternalRow row) {
    if (!open || rowsInFile == maxRows) {
      beginFile(row);
    }
    files.write(row);
    rowsInFile++;
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    for (int at = from; at < to; ) {
      if (!open || rowsInFile == maxRows) {
        beginFile(view.at(columns, at));
      }
      int rows = (int) Math.min(to - at, maxRows - rowsInFile);
      files.write(columns, at, at + rows);
      rowsInFile += rows;
      at += rows;
    }
  }

  /** A run that is one file goes to its writer whole, to be read on that writer's thread. */
  public void write(Run run) {
    nextKey();
    if (run.rows() > maxRows || !files.isConcurrent()) {
      run.writeTo(this);
      return;
    }
    run.writeStartTo(
        new RowSink() {
          @Override
          public void write(InternalRow row) {
            beginFile(row);
          }

          @Override
          public void write(Column[] columns, int from, int to) {
            beginFile(view.at(columns, from));
          }
        });
    files.write(run::writeTo);
    rowsInFile = run.rows();
  }

  private void beginFile(InternalRow firstRow) {
    endFile();
    begin(stock.nameFileFor(firstRow), firstRow);
    rowsCounted = 1;
  }

  private void begin(DataWriter.NamedFile file, @Nullable InternalRow firstRow) {
    Optional<RowSink> witness = check.map(routes -> routes.watch(file.path(), firstRow));
    UnaryOperator<FileSink> tracking = stock.tracking(file.path());
    files.begin(
        file.path(),
        () ->
            new RoutedFile(data, keyed, sinks.over(file.opener().get()).within(tracking), witness));
    open = true;
    rowsInFile = 0;
  }

  private void endFile() {
    if (open) {
      open = false;
      stock.count(rowsInFile - rowsCounted);
      files.end();
    }
  }
}
