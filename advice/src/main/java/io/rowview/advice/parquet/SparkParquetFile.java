package io.rowview.advice.parquet;

import io.rowview.advice.parquet.version.ParquetGeneration;
import io.rowview.advice.parquet.writer.WriterAdapter;
import io.rowview.advice.spark.version.SparkGeneration;
import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.FileEncoder;
import io.rowview.engine.format.StockFile;
import io.rowview.engine.format.parquet.EncoderPool;
import io.rowview.engine.format.parquet.ShreddingEncoder;
import io.rowview.engine.task.Task;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.parquet.ParquetOutputWriter;
import org.apache.spark.sql.execution.datasources.parquet.ParquetWriteSupport;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A file of Spark's Parquet writer. */
@Serves(Patch.PARQUET)
final class SparkParquetFile implements StockFile {
  private static final HostField RECORD_WRITER =
      HostField.of(ParquetOutputWriter.class, "recordWriter");

  private final SparkGeneration spark;
  private final EncoderPool encoders;
  private final OutputWriter writer;
  private final TaskAttemptContext context;
  private final WriterAdapter stock;
  private @Nullable StructType gathered;

  SparkParquetFile(
      SparkGeneration spark,
      ParquetGeneration parquet,
      EncoderPool encoders,
      OutputWriter writer,
      TaskAttemptContext context) {
    this.spark = spark;
    this.encoders = encoders;
    this.writer = writer;
    this.context = context;
    this.stock = new WriterAdapter(parquet, recordWriterOf(writer), context);
  }

  static RecordWriter<?, ?> recordWriterOf(OutputWriter writer) {
    return (RecordWriter<?, ?>) RECORD_WRITER.get(writer);
  }

  @Override
  public StructType schema() {
    return SparkWriteSupport.schemaOf(stock.writeSupport());
  }

  @Override
  public StructType gatheredSchema() {
    if (gathered == null) {
      gathered = StoredNanos.asLongs(schema());
    }
    return gathered;
  }

  @Override
  public UnaryOperator<InternalRow> toGathered() {
    return gatheredSchema().equals(schema())
        ? UnaryOperator.identity()
        : StoredNanos.converterOf(schema(), context.getConfiguration());
  }

  @Override
  public TaskAttemptContext context() {
    return context;
  }

  @Override
  public Optional<Refusal> refusal(Task task) {
    String support = stock.writeSupport().getClass().getName();
    if (!task.policy().takesFor(ParquetWriteSupport.class, support)) {
      return Refusal.of(Reason.CUSTOM_WRITE_SUPPORT, support);
    }
    Optional<Refusal> ofPages = stock.refusalOfPages("parquet.dictionary.page.size");
    if (ofPages.isPresent()) {
      return ofPages;
    }

    if (storedSchema().length() != schema().length()) {
      return Refusal.of(Reason.VARIANT_SHREDDING, "the given shredding schema leaves a column out");
    }
    List<ColumnDescriptor> columns = stock.schema().getColumns();
    if (new HashSet<>(columns).size() < columns.size()) {
      return Refusal.of(Reason.UNSUPPORTED_TYPE, "a struct with two fields of one name");
    }
    return Shape.obstacle(storedSchema())
        .map(type -> new Refusal(Reason.UNSUPPORTED_TYPE, type))
        .or(stock::refusalOfParts);
  }

  @Override
  public OutputWriter openAgain(TaskAttemptContext other) {
    return new ParquetOutputWriter(writer.path(), other);
  }

  @Override
  public FileEncoder openEncoder(Task task) {
    StructType stored = storedSchema();
    FileEncoder encoder =
        encoders.open(
            stock, SparkWriteSupport.rulesOf(stock.writeSupport(), stored, stock.isValidating()));
    return stored.equals(gatheredSchema())
        ? encoder
        : ShreddingEncoder.before(encoder, gatheredSchema(), stored, Shredders::of, task.budget());
  }

  @Override
  public void divertTo(FileSink sink) {
    RECORD_WRITER.set(writer, new EncodingRecordWriter(sink));
  }

  private StructType storedSchema() {
    return spark
        .shreddedSchemaOf(stock.writeSupport())
        .map(StoredNanos::asLongs)
        .orElseGet(this::gatheredSchema);
  }
}
