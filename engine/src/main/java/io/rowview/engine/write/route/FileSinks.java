package io.rowview.engine.write.route;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.EncodedFormat;
import io.rowview.engine.format.Format;
import io.rowview.engine.task.Task;
import io.rowview.engine.view.PrunedRow;
import io.rowview.engine.view.RowView;
import io.rowview.engine.write.OpenedFile;
import io.rowview.engine.write.Write;
import io.rowview.engine.write.WriteJob;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Reason;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.types.StructType;

/**
 * Turns each file's writer into a sink of the data columns: its encoder, or else the writer itself.
 */
final class FileSinks {
  /** A file, and whether a row may reach it as a view. */
  record Opened(FileSink sink, boolean takesViews) {
    Opened within(UnaryOperator<FileSink> wrapper) {
      return new Opened(wrapper.apply(sink), takesViews);
    }
  }

  private final Write write;
  private final Task task;
  private final OutputWriterFactory factory;
  private final Format format;
  private final StructType schema;
  private final TaskAttemptContext context;
  private final Projections rowBuilders;

  FileSinks(Write write, WriteJob job, TaskAttemptContext context) {
    this.write = write;
    this.task = write.task();
    this.factory = job.factory();
    this.format = job.format().orElseThrow();
    this.schema = job.dataSchema();
    this.context = context;
    this.rowBuilders =
        new Projections(
            Shape.of(schema).orElseThrow(), IntStream.range(0, schema.length()).toArray());
  }

  Opened over(OutputWriter writer) {
    Optional<FileSink> encoded = write.openFiles().of(writer);
    if (encoded.isPresent()) {
      return new Opened(encoded.get(), true);
    }
    Optional<Supplier<Optional<OutputWriter>>> successor = format.successorOf(writer);
    if (successor.isPresent() && format instanceof EncodedFormat own && task.allows(own.patch())) {
      return new Opened(
          new LateEncoderSink(
              writer,
              () -> successor.get().get().flatMap(write.openFiles()::of),
              rowBuilders.lease()),
          false);
    }
    OpenedFile file =
        new OpenedFile(
            writer, schema, context, other -> factory.newInstance(writer.path(), schema, other));
    Optional<UnaryOperator<FileSink>> decorator =
        format.isWrittenBy(writer) && task.allows(Patch.VIEWS)
            ? write.decorators().file(Patch.VIEWS, format, file)
            : Optional.empty();
    return new Opened(new WriterSink(writer, decorator.isPresent()), decorator.isPresent())
        .within(decorator.orElse(UnaryOperator.identity()));
  }

  /** Spark's own writer, which gets columns as views or as unsafe rows. */
  private final class WriterSink implements FileSink {
    private final OutputWriter writer;
    private final boolean takesViews;
    private final RowView view = new RowView();
    private final Projections.Lease rowBuilder = rowBuilders.lease();
    private boolean gaveViews;

    WriterSink(OutputWriter writer, boolean takesViews) {
      this.writer = writer;
      this.takesViews = takesViews;
    }

    @Override
    public void write(InternalRow row) {
      if (!gaveViews && row instanceof PrunedRow) {
        gaveViews = true;
        task.used(Patch.VIEWS);
      }
      writer.write(row);
    }

    @Override
    public void write(Column[] columns, int from, int to) {
      if (!takesViews) {
        task.counters().builtRows();
        task.declined(Patch.VIEWS, Reason.UNKNOWN_CONSUMER, writer.getClass().getName());
      }
      for (int row = from; row < to; row++) {
        view.at(columns, row);
        writer.write(takesViews ? view : rowBuilder.apply(view));
      }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
      writer.close();
      rowBuilder.release();
    }

    @Override
    public void abandon() {
      writer.close();
    }
  }
}
