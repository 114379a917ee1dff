package io.rowview.engine.write.route;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.Group;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.task.TaskCounters;
import io.rowview.engine.view.RowView;
import io.rowview.engine.write.DataWriter;
import io.rowview.engine.write.Write;
import io.rowview.engine.write.WriteJob;
import io.rowview.engine.write.threads.FileWriters;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;

/** Cuts rows into files where Spark would: at a new key, and at {@code maxRecordsPerFile}. */
public final class Router implements RowSink {
  private final TaskCounters counters;
  private final DataWriter stock;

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
  public Router(Write write, WriteJob job, DataWriter stock) {
    this.counters = write.task().counters();
    this.stock = stock;

    this.data = new DataColumns(job);
    this.keyed = !job.fileKeys().isEmpty();
    this.sinks = new FileSinks(write, job, stock.context());
    this.files = WriterChoice.choose(write.task(), job, stock);
    this.maxRows = job.maxRowsPerFile();
  }

  /** Comes before the first row. From here on, the router must be finished or aborted. */
  public void start() {
    stock.handOverOpenFile(this::begin);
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
    counters.routedColumns();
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

  /** A group that is one file goes to its writer whole, to be read on that writer's thread. */
  @Override
  public void writeGroup(Group group) {
    counters.routedColumns();
    nextKey();
    if (group.rows() > maxRows || !files.isConcurrent()) {
      group.writeTo(this);
      return;
    }
    group.writeStartTo(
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
    files.write(group::writeTo);
    rowsInFile = group.rows();
  }

  private void beginFile(InternalRow firstRow) {
    endFile();
    begin(stock.nameFileFor(firstRow));
    rowsCounted = 1;
  }

  private void begin(DataWriter.NamedFile file) {
    UnaryOperator<FileSink> tracking = stock.tracking(file.path());
    files.begin(
        file.path(),
        () -> new RoutedFile(data, keyed, sinks.over(file.opener().get()).within(tracking)));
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
