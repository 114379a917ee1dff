package io.rowview.advice.iceberg.file;

import io.rowview.advice.iceberg.version.IcebergGeneration;
import io.rowview.advice.spark.write.V2Table;
import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.parquet.EncoderPool;
import io.rowview.engine.format.parquet.IcebergRules;
import io.rowview.engine.task.Task;
import io.rowview.engine.write.Write;
import io.rowview.engine.write.encode.EncodedFile;
import io.rowview.engine.write.route.ViewRouter;
import io.rowview.matrix.Feature;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.FileWriterFactory;
import org.apache.iceberg.io.RollingDataWriter;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Decides, for each data file that Iceberg opens in one task, whether the encoder writes it. */
@Serves(Patch.ICEBERG)
public final class DataFiles {
  private static final String ROLLING = "org.apache.iceberg.io.RollingFileWriter";
  private static final HostField SPEC = HostField.of(ROLLING, "spec");
  private static final HostField PARTITION = HostField.of(ROLLING, "partition");
  private static final HostField FACTORY = HostField.of(RollingDataWriter.class, "writerFactory");
  private static final HostField APPENDER = HostField.of(DataWriter.class, "appender");
  private static final HostField FORMAT = HostField.of(DataWriter.class, "format");
  private static final HostField KEY = HostField.of(DataWriter.class, "keyMetadata");

  private final Write write;
  private final Task task;
  private final IcebergGeneration generation;
  private final EncoderPool encoders;
  private final ViewRouter router = new ViewRouter();
  private @Nullable WrappedRows wrappedRows;
  private Optional<V2Table.Writer> writer = Optional.empty();

  public DataFiles(Write write, IcebergGeneration generation) {
    this.write = write;
    this.task = write.task();
    this.generation = generation;
    this.encoders = new EncoderPool(task);
  }

  /** The task's first data writer is the one that Spark's loop feeds. */
  public void writtenBy(
      org.apache.spark.sql.connector.write.DataWriter<InternalRow> dataWriter, StructType schema) {
    writer = writer.or(() -> Optional.of(new V2Table.Writer(dataWriter, schema, router)));
  }

  public Optional<V2Table.Writer> writer() {
    return writer;
  }

  /** The rolling writer has just made the file's writer. */
  public void offer(Object rollingWriter, Object file, Object fileWriter) {
    Optional<Refusal> refusal = refusalOfAppender(fileWriter);
    if (refusal.isEmpty() && !task.allows(Patch.PARQUET)) {
      task.declinedWithout(Patch.PARQUET, Patch.ICEBERG);
      return;
    }
    refusal
        .or(() -> take(rollingWriter, (EncryptedOutputFile) file, fileWriter))
        .ifPresent(why -> task.declined(why, Patch.ICEBERG));
  }

  private static Optional<Refusal> refusalOfAppender(Object fileWriter) {
    if (FORMAT.get(fileWriter) != FileFormat.PARQUET) {
      return Refusal.of(Reason.UNSUPPORTED_FORMAT, FORMAT.get(fileWriter) + " data files");
    }
    Object appender = APPENDER.get(fileWriter);
    return fileWriter.getClass() == DataWriter.class && IcebergWriter.adapts(appender)
        ? Optional.empty()
        : Refusal.of(Reason.UNKNOWN_CONSUMER, appender.getClass().getName());
  }

  /** Returns why not, unless the encoder has the file now. */
  private Optional<Refusal> take(
      Object rollingWriter, EncryptedOutputFile file, Object fileWriter) {
    IcebergWriter stock = new IcebergWriter(generation, APPENDER.get(fileWriter));
    Optional<Refusal> refusal = stock.refusal();
    if (refusal.isPresent()) {
      return refusal;
    }
    if (!task.policy().verified()) {
      divert(fileWriter, stock, Optional.empty());
      return Optional.empty();
    }
    if (stock.encrypts() || KEY.getOrNull(fileWriter) != null) {
      return Refusal.of(Reason.UNVERIFIABLE, "the table is encrypted");
    }
    Optional<IcebergTwin> twin =
        IcebergTwin.of(
            write,
            stock,
            () -> {
              DataWriter<?> again =
                  ((FileWriterFactory<?>) FACTORY.get(rollingWriter))
                      .newDataWriter(
                          file,
                          (PartitionSpec) SPEC.get(rollingWriter),
                          (StructLike) PARTITION.getOrNull(rollingWriter));
              return new IcebergWriter(generation, APPENDER.get(again));
            });
    if (twin.isEmpty()) {
      return Refusal.of(Reason.UNVERIFIABLE, "the heap has no room for a second writer");
    }
    divert(fileWriter, stock, twin);
    return Optional.empty();
  }

  private void divert(Object fileWriter, IcebergWriter stock, Optional<IcebergTwin> twin) {
    StructType schema = stock.rowSchema();
    String path = stock.output().location();
    Shape row = Shape.of(schema).orElseThrow();
    FileSink encoded =
        new EncodedFile(
            write,
            stock,
            path,
            row,
            UnaryOperator.identity(),
            encoders.open(stock, new IcebergRules(schema)));
    if (wrappedRows == null) {
      wrappedRows = new WrappedRows(row, () -> task.mayUse(Feature.ROW_OPERATIONS));
    }
    FileSink routed = router.fileOver(encoded, schema, wrappedRows);
    FileSink sink = twin.map(second -> second.beside(routed)).orElse(routed);
    APPENDER.set(
        fileWriter,
        new EncodingAppender(
            stock, sink, length -> twin.ifPresent(second -> second.compareLength(length))));

    write.openFiles().add(stock, path, sink);
    task.used(Patch.ICEBERG);
    task.used(Patch.PARQUET);
  }
}
