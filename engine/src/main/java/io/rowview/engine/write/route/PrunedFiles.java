package io.rowview.engine.write.route;

import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.view.PrunedRow;
import io.rowview.engine.write.Write;
import io.rowview.engine.write.WriteJob;
import io.rowview.engine.write.statistics.TaskStatistics;
import io.rowview.matrix.Patch;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;

/** The files of a write that Spark routes by itself, which get views in place of projected rows. */
public final class PrunedFiles {
  private final Write write;
  private final DataColumns data;
  private final Shape shape;
  private final FileSinks sinks;
  private final TaskStatistics statistics;
  private final UnaryOperator<InternalRow> stockProjection;

  /** The write must be {@linkplain ViewEligibility eligible}. */
  public PrunedFiles(
      Write write,
      WriteJob job,
      TaskAttemptContext context,
      TaskStatistics statistics,
      UnaryOperator<InternalRow> stockProjection) {
    this.write = write;
    this.statistics = statistics;
    this.data = new DataColumns(job);
    this.shape = data.shape();
    this.sinks = new FileSinks(write, job, context);
    this.stockProjection = stockProjection;
  }

  /** Nothing if the writer cannot be given views. It must have had no row yet. */
  public Optional<File> over(OutputWriter writer) {
    FileSinks.Opened opened = sinks.over(writer);
    if (!opened.takesViews()) {
      return Optional.empty();
    }
    write.task().used(Patch.VIEWS);
    return Optional.of(
        new File(writer.path(), statistics.begin(writer.path()).apply(opened.sink())));
  }

  /** One open file. */
  public final class File {
    private final String path;
    private final FileSink sink;
    private final UnaryOperator<InternalRow> pruning;

    private File(String path, FileSink sink) {
      this.path = path;
      this.sink = sink;
      PrunedRow view = data.newView();
      UnaryOperator<InternalRow> ours =
          whole -> data.viewEqualsProjection(whole) ? view.of(whole) : stockProjection.apply(whole);
      this.pruning = write.decorators().pruning(path, shape, ours, stockProjection);
    }

    /** Writes the data columns of an input row, and returns what the file was given. */
    public InternalRow writeDataOf(InternalRow whole) {
      InternalRow row = pruning.apply(whole);

      sink.write(row);
      return row;
    }

    /** Takes a row of the data columns alone. */
    public void write(InternalRow row) {
      sink.write(row);
    }

    public void close() {
      sink.close();
      statistics.end(path);
    }
  }
}
