package io.rowview.advice.parquet;

import io.rowview.advice.parquet.v1_13.Parquet113;
import io.rowview.advice.parquet.v1_14.Parquet114;
import io.rowview.advice.parquet.v1_16.Parquet116;
import io.rowview.advice.parquet.version.ParquetGeneration;
import io.rowview.advice.parquet.writer.ParquetPool;
import io.rowview.advice.parquet.writer.WriterAdapter;
import io.rowview.advice.spark.OwnFactory;
import io.rowview.advice.spark.SparkAdvice;
import io.rowview.advice.spark.SparkGenerations;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.EncodedFormat;
import io.rowview.engine.format.FileStream;
import io.rowview.engine.format.FormatPool;
import io.rowview.engine.format.StockFile;
import io.rowview.engine.format.parquet.EncoderPool;
import io.rowview.engine.task.Task;
import io.rowview.engine.task.TaskLocal;
import io.rowview.matrix.Library;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import io.rowview.runtime.Installation;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.parquet.ParquetOutputWriter;
import org.apache.spark.sql.execution.datasources.parquet.ParquetWriteSupport;
import scala.Option;

/** Spark's Parquet format. */
final class ParquetFormat implements EncodedFormat {
  private static final String INFERRING =
      SparkAdvice.DATASOURCES + "parquet.ParquetOutputWriterWithVariantShredding";

  @Serves(Patch.PARQUET)
  private static final HostField INFERRED = HostField.of(INFERRING, "parquetOutputWriter");

  private final Installation installation;
  private final TaskLocal<EncoderPool> encoders = new TaskLocal<>(EncoderPool::new);
  private final AtomicLong promised = new AtomicLong();

  ParquetFormat(Installation installation) {
    this.installation = installation;
  }

  @Override
  public Patch patch() {
    return Patch.PARQUET;
  }

  @Override
  public boolean isMadeBy(OutputWriterFactory factory) {
    return OwnFactory.isDeclaredIn("parquet.ParquetUtils", factory);
  }

  /** The factory has a second writer, which keeps rows to infer a shredding schema. */
  @Override
  public boolean isWrittenBy(OutputWriter writer) {
    return writer.getClass() == ParquetOutputWriter.class;
  }

  @Override
  public boolean isBasedOn(OutputWriter writer) {
    return writer instanceof ParquetOutputWriter;
  }

  @Override
  public Optional<Supplier<Optional<OutputWriter>>> successorOf(OutputWriter writer) {
    if (!writer.getClass().getName().equals(INFERRING)
        || !installation.knowsCodeOf(Patch.PARQUET)) {
      return Optional.empty();
    }
    return Optional.of(
        () ->
            Optional.ofNullable(
                (OutputWriter) ((Option<?>) INFERRED.get(writer)).getOrElse(() -> null)));
  }

  @Override
  public StockFile fileOf(Task task, OutputWriter writer, Object[] arguments) {
    return new SparkParquetFile(
        SparkGenerations.of(installation),
        generation(),
        encoders.of(task),
        writer,
        (TaskAttemptContext) arguments[1]);
  }

  @Override
  public Optional<FileStream> streamOf(Task task, OutputWriter writer) {
    return installation.knowsCodeOf(Patch.PARQUET)
        ? WriterAdapter.streamOf(SparkParquetFile.recordWriterOf(writer))
        : Optional.empty();
  }

  @Override
  public Optional<Refusal> refusalOfViews(Task task, Configuration conf) {
    String support = conf.get(ParquetOutputFormat.WRITE_SUPPORT_CLASS, "");
    return task.policy().takesFor(ParquetWriteSupport.class, support)
        ? Optional.empty()
        : Refusal.of(Reason.UNKNOWN_CONSUMER, support);
  }

  /** Spark passes each file's shredding schema through the configuration that all files share. */
  @Override
  public Optional<Refusal> refusalOfThreads(Shape row) {
    return row.has(node -> node.kind() == Kind.VARIANT)
        ? Refusal.of(Reason.VARIANT_SHREDDING, "a variant column")
        : Optional.empty();
  }

  @Override
  public List<String> unstableSettings() {
    return List.of("parquet.crypto.factory.class");
  }

  @Override
  public FormatPool pool(Configuration conf) {
    return ParquetPool.of(conf, promised);
  }

  private ParquetGeneration generation() {
    String generation = installation.generation(Library.PARQUET).orElseThrow();
    return switch (generation) {
      case "v1_13" -> new Parquet113();
      case "v1_14" -> new Parquet114();
      case "v1_16" -> new Parquet116();
      default -> throw new IllegalArgumentException("parquet-java has no generation " + generation);
    };
  }
}
