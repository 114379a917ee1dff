package io.rowview.advice.iceberg.file;

import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.parquet.EncoderPool;
import io.rowview.engine.format.parquet.IcebergRules;
import io.rowview.engine.task.WriteTask;
import io.rowview.engine.verify.Twin;
import io.rowview.engine.verify.VerifiedFile;
import io.rowview.engine.write.encode.EncodedFile;
import io.rowview.engine.write.route.ViewRouter;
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
import org.apache.spark.sql.types.StructType;

/** Decides, for each data file that Iceberg opens, whether the encoder writes it. */
@Serves(Patch.ICEBERG)
public final class DataFiles {
  private static final String ROLLING = "org.apache.iceberg.io.RollingFileWriter";
  private static final HostField SPEC = HostField.of(ROLLING, "spec");
  private static final HostField PARTITION = HostField.of(ROLLING, "partition");
  private static final HostField FACTORY = HostField.of(RollingDataWriter.class, "writerFactory");
  private static final HostField APPENDER = HostField.of(DataWriter.class, "appender");
  private static final HostField FORMAT = HostField.of(DataWriter.class, "format");
  private static final HostField KEY = HostField.of(DataWriter.class, "keyMetadata");

  private final WriteTask task;
  private final String generation;

  public DataFiles(WriteTask task, String generation) {
    this.task = task;
    this.generation = generation;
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
    if (!task.verifying()) {
      divert(fileWriter, stock, Optional.empty());
      return Optional.empty();
    }
    if (stock.encrypts() || KEY.getOrNull(fileWriter) != null) {
      return Refusal.of(Reason.UNVERIFIABLE, "the table is encrypted");
    }
    Optional<IcebergTwin> twin =
        IcebergTwin.of(
            task,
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
            task,
            stock,
            path,
            row,
            UnaryOperator.identity(),
            EncoderPool.open(task, stock, new IcebergRules(schema)));
    FileSink routed =
        ViewRouter.of(task)
            .fileOver(encoded, schema, task.state(WrappedRows.class, () -> new WrappedRows(row)));
    FileSink sink = VerifiedFile.of(routed, twin.isPresent() ? twin.get() : Twin.NONE);
    APPENDER.set(fileWriter, new EncodingAppender(stock, sink, twin));
    task.openFiles().add(stock, path, sink);
    task.used(Patch.ICEBERG);
    task.used(Patch.PARQUET);
  }
}
