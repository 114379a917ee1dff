package io.rowview.route;

import io.rowview.column.Column;
import io.rowview.column.RowSink;
import io.rowview.group.Run;
import io.rowview.host.Private;
import io.rowview.host.StockDataWriter;
import io.rowview.host.WriteJob;
import io.rowview.task.WriteTask;
import io.rowview.verify.RouteCheck;
import io.rowview.view.RowView;
import io.rowview.writers.DirectOutlet;
import io.rowview.writers.Outlet;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.jspecify.annotations.Nullable;

/** Cuts rows into files where Spark would: at a new key, and at {@code maxRecordsPerFile}. */
final class Router implements RowSink {
  private final WriteTask task;
  private final WriteJob job;
  private final StockDataWriter stock;
  private final Optional<RouteCheck> check;
  private final FileNamer namer;
  private final FileSinks sinks;
  private final Outlet outlet;
  private final long maxRows;
  private final RowView view = new RowView();

  private boolean open;
  private long rowsInFile;

  /** The rows in the open file that Spark has counted by itself. */
  private long rowsCounted;

  Router(WriteTask task, WriteJob job, StockDataWriter stock, Optional<RouteCheck> check) {
    this.task = task;
    this.job = job;
    this.stock = stock;
    this.check = check;
    this.namer = new FileNamer(job.description().outputWriterFactory());
    this.sinks = new FileSinks(task, job, stock.context());
    this.outlet = Outlets.choose(task, job, stock);
    this.maxRows = job.maxRowsPerFile();
  }

  void writeAll(Input input) {
    OutputWriterFactory format = job.description().outputWriterFactory();
    job.setFormat(namer);
    try {
      stock.openFile().ifPresent(this::adopt);
      input.writeTo(this);
      endFile();
      outlet.finish();
    } catch (Throwable failure) {
      throw Private.rethrow(outlet.abort(failure));
    } finally {
      job.setFormat(format);
      if (input.isColumnar() && !sinks.builtRows()) {
        task.readBatches();
      }
    }
    check.ifPresent(RouteCheck::compare);
  }

  void nextKey() {
    endFile();
  }

  @Override
  public void write(InternalRow row) {
    if (!open || rowsInFile == maxRows) {
      beginFile(row);
    }
    outlet.write(row);
    rowsInFile++;
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    for (int at = from; at < to; ) {
      if (!open || rowsInFile == maxRows) {
        beginFile(view.at(columns, at));
      }
      int rows = (int) Math.min(to - at, maxRows - rowsInFile);
      outlet.write(columns, at, at + rows);
      rowsInFile += rows;
      at += rows;
    }
  }

  /** A run that is one file goes to its writer whole, to be read on that writer's thread. */
  void write(Run run) {
    nextKey();
    if (run.rows() > maxRows || outlet instanceof DirectOutlet) {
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
    outlet.write(run::writeTo);
    rowsInFile = run.rows();
  }

  private void adopt(OutputWriter writer) {
    begin(new FileNamer.Named(writer.path(), () -> writer), null);
    stock.disownFile();
  }

  private void beginFile(InternalRow firstRow) {
    endFile();
    begin(namer.fileFor(firstRow, stock), firstRow);
    rowsCounted = 1;
  }

  private void begin(FileNamer.Named file, @Nullable InternalRow firstRow) {
    Optional<RowSink> witness = check.map(routes -> routes.watch(file.path(), firstRow));
    outlet.begin(file.path(), () -> sinks.over(file.opener().get(), witness));
    open = true;
    rowsInFile = 0;
  }

  private void endFile() {
    if (open) {
      open = false;
      stock.count(rowsInFile - rowsCounted);
      outlet.end();
    }
  }
}
