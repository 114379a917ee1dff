package io.rowview.route;

import io.rowview.column.Column;
import io.rowview.column.RowSink;
import io.rowview.column.Shape;
import io.rowview.encode.FileSink;
import io.rowview.host.WriteJob;
import io.rowview.matrix.Patch;
import io.rowview.orc.OrcPatch;
import io.rowview.parquet.ParquetPatch;
import io.rowview.source.RowGatherer;
import io.rowview.task.Reason;
import io.rowview.task.WriteTask;
import io.rowview.verify.Twin;
import io.rowview.verify.Twins;
import io.rowview.view.PrunedRow;
import io.rowview.view.RowView;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/** Puts each file's writer behind what hands it the data columns of the input, in its best form. */
final class FileSinks {
  private final WriteTask task;
  private final Shape input;
  private final Shape data;
  private final int[] ordinals;
  private final boolean sparkProjects;

  /** Words of an unsafe row's null bitmap, with the data columns that allow no null. */
  private final long[] required;

  private final Projections inputToData;
  private final Projections dataToData;
  private final Function<OutputWriter, Optional<Twin>> twins;
  private volatile boolean builtRows;

  FileSinks(WriteTask task, WriteJob job, TaskAttemptContext context) {
    OutputWriterFactory format = job.description().outputWriterFactory();
    StructType schema = job.dataSchema();
    this.twins = writer -> Twins.ofViews(task, writer, schema, format, context);
    this.task = task;
    this.input = Shape.of(job.schema()).orElseThrow();
    this.ordinals = job.dataOrdinals();
    this.data = input.select(ordinals);
    this.sparkProjects = !job.fileKeys().isEmpty();
    BitSet notNull = new BitSet();
    Arrays.stream(ordinals).filter(i -> !input.child(i).nullable()).forEach(notNull::set);
    this.required = notNull.toLongArray();
    this.inputToData = new Projections(input, ordinals);
    this.dataToData = new Projections(data, IntStream.range(0, ordinals.length).toArray());
  }

  /** Whether some writer had to be given unsafe rows for columns. */
  boolean builtRows() {
    return builtRows;
  }

  /** The witness sees what the writer sees. */
  FileSink over(OutputWriter writer, Optional<RowSink> witness) {
    return new Sink(writer, witness.orElse(null));
  }

  private Optional<FileSink> encoderOf(OutputWriter writer) {
    Optional<FileSink> parquet =
        task.allows(Patch.PARQUET) ? ParquetPatch.encoderOf(writer) : Optional.empty();
    return parquet.or(() -> task.allows(Patch.ORC) ? OrcPatch.encoderOf(writer) : Optional.empty());
  }

  /** Spark's projection would turn such a null into a zero, or fail. */
  private boolean hasForbiddenNull(UnsafeRow row) {
    long found = 0;
    for (int word = 0; word < required.length; word++) {
      found |=
          required[word] & Platform.getLong(row.getBaseObject(), row.getBaseOffset() + 8L * word);
    }
    return found != 0;
  }

  private final class Sink implements FileSink {
    private final OutputWriter writer;
    private final @Nullable RowSink witness;
    private final @Nullable FileSink encoder;
    private final Twin twin;
    private final boolean takesViews;
    private final Column[] selected = new Column[ordinals.length];
    private final RowView view = new RowView();
    private final PrunedRow pruned = new PrunedRow(ordinals);
    private final Projections.Lease projection = inputToData.lease();
    private final Projections.Lease rowBuilder = dataToData.lease();
    private @Nullable RowGatherer gatherer;
    private boolean gaveViews;

    Sink(OutputWriter writer, @Nullable RowSink witness) {
      this.writer = writer;
      this.witness = witness;
      this.encoder = encoderOf(writer).orElse(null);
      Optional<Twin> forViews =
          encoder == null && Consumers.takesViews(writer) ? twins.apply(writer) : Optional.empty();
      this.twin = forViews.orElse(Twin.NONE);
      this.takesViews = task.allows(Patch.VIEWS) && forViews.isPresent();
    }

    @Override
    public void write(InternalRow row) {
      if (!sparkProjects) {
        writeData(row);
      } else if (row instanceof UnsafeRow unsafe
          && (encoder != null || takesViews)
          && !hasForbiddenNull(unsafe)) {
        writeUnprojected(unsafe);
      } else {
        flushGatherer();
        writeData(projection.apply(row));
      }
    }

    @Override
    public void write(Column[] columns, int from, int to) {
      flushGatherer();
      for (int i = 0; i < ordinals.length; i++) {
        selected[i] = columns[ordinals[i]];
      }
      writeData(selected, from, to);
    }

    @Override
    public void flush() {
      flushGatherer();
      if (encoder != null) {
        encoder.flush();
      }
    }

    @Override
    public void close() {
      try {
        flushGatherer();
      } catch (Throwable failure) {
        abandonAfter(failure);
        throw failure;
      }
      try (twin) {
        writer.close();
        twin.compare();
      }
      if (gatherer != null) {
        gatherer.close();
      }
      projection.release();
      rowBuilder.release();
    }

    @Override
    public void abandon() {
      try (twin) {
        writer.close();
      }
    }

    private void writeUnprojected(UnsafeRow row) {
      if (encoder != null) {
        if (gatherer == null) {
          gatherer =
              new RowGatherer(
                  input, ordinals, RowSink.of(this::writeData, this::writeData), task.budget());
        }
        gatherer.add(row);
        return;
      }
      if (!gaveViews) {
        gaveViews = true;
        task.used(Patch.VIEWS);
      }
      writeData(pruned.of(row));
    }

    private void flushGatherer() {
      if (gatherer != null) {
        gatherer.flush();
      }
    }

    private void writeData(InternalRow row) {
      writer.write(row);
      twin.write(row);
      if (witness != null) {
        witness.write(row);
      }
    }

    private void writeData(Column[] columns, int from, int to) {
      if (encoder != null) {
        encoder.write(columns, from, to);
        if (witness != null) {
          witness.write(columns, from, to);
        }
        return;
      }
      if (!takesViews && !builtRows) {
        builtRows = true;
        task.declined(Patch.VIEWS, Reason.UNKNOWN_CONSUMER, writer.getClass().getName());
      }
      for (int row = from; row < to; row++) {
        view.at(columns, row);
        writeData(takesViews ? view : rowBuilder.apply(view));
      }
    }
  }
}
