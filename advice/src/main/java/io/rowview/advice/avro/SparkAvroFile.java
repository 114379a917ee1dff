package io.rowview.advice.avro;

import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.FileEncoder;
import io.rowview.engine.format.NanoTimestamps;
import io.rowview.engine.format.StockFile;
import io.rowview.engine.format.avro.AvroEncoder;
import io.rowview.engine.format.avro.AvroFile;
import io.rowview.engine.format.avro.Rebasing;
import io.rowview.engine.format.avro.WriterTree;
import io.rowview.engine.task.Task;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.HostMethod;
import io.rowview.reflect.Serves;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.avro.Schema;
import org.apache.avro.mapred.AvroKey;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.avro.AvroOutputWriter;
import org.apache.spark.sql.avro.AvroSerializer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Enumeration;
import scala.Function1;

/** A file of Spark's Avro writer. Its serializer is kept for the rows that the encoder leaves. */
@Serves(Patch.AVRO)
final class SparkAvroFile implements StockFile, AvroFile {
  private static final HostMethod SERIALIZER = HostMethod.of(AvroOutputWriter.class, "serializer");
  private static final HostField RECORD_WRITER =
      HostField.of(AvroOutputWriter.class, "recordWriter");
  private static final HostField REBASE_MODE =
      HostField.of(AvroOutputWriter.class, "datetimeRebaseMode");
  private static final HostField CONVERTER = HostField.of(AvroSerializer.class, "converter");
  private static final HostField REBASE_DAYS = HostField.of(AvroSerializer.class, "dateRebaseFunc");
  private static final HostField REBASE_MICROS =
      HostField.of(AvroSerializer.class, "timestampRebaseFunc");

  /** With this system property, Avro refuses longer strings. */
  private static final String STRING_LIMIT = "org.apache.avro.limits.string.maxLength";

  private final OutputWriter writer;
  private final TaskAttemptContext context;
  private final StructType schema;
  private final StructType gathered;
  private final boolean byPosition;
  private final Schema avroSchema;
  private final RecordWriter<AvroKey<?>, NullWritable> records;
  private final BlockWriter blocks;
  private @Nullable WriterTree tree;

  /** Whether the encoder has sent the row that is passing through Spark's writer. */
  private boolean fromEncoder;

  /** The arguments are those of the writer's constructor. */
  SparkAvroFile(OutputWriter writer, Object[] arguments) {
    this.writer = writer;
    this.context = (TaskAttemptContext) arguments[1];
    this.schema = (StructType) arguments[2];
    this.gathered = NanoTimestamps.replacedBy(DataTypes.LongType, schema);
    this.byPosition = (Boolean) arguments[3];
    this.avroSchema = (Schema) arguments[4];
    this.records = recordWriterOf(writer);
    this.blocks = new BlockWriter(records);
  }

  @SuppressWarnings("unchecked") // It is of keys that hold records.
  static RecordWriter<AvroKey<?>, NullWritable> recordWriterOf(OutputWriter writer) {
    return (RecordWriter<AvroKey<?>, NullWritable>) RECORD_WRITER.get(writer);
  }

  @Override
  public StructType schema() {
    return schema;
  }

  @Override
  public StructType gatheredSchema() {
    return gathered;
  }

  /** Spark's own serializer turns each nanosecond timestamp into the long that is stored. */
  @Override
  public UnaryOperator<InternalRow> toGathered() {
    return NanoTimestamps.converterOf(
        schema,
        type -> {
          String logical =
              type.getClass().getName().contains("NTZ")
                  ? "local-timestamp-nanos"
                  : "timestamp-nanos";
          Schema stored =
              new Schema.Parser()
                  .parse("{\"type\": \"long\", \"logicalType\": \"" + logical + "\"}");
          return new AvroSerializer(type, stored, false)::serialize;
        });
  }

  @Override
  public TaskAttemptContext context() {
    return context;
  }

  @Override
  public Optional<Refusal> refusal(Task task) {
    if (!blocks.hasAvrosOwnModel()) {
      return Refusal.of(
          Reason.UNSUPPORTED_SETTING, "avro.serialization.data.model, or a conversion");
    }
    if (System.getProperty(STRING_LIMIT) != null) {
      return Refusal.of(Reason.UNSUPPORTED_SETTING, STRING_LIMIT);
    }
    if (avroSchema.getType() != Schema.Type.RECORD || !avroSchema.equals(blocks.schema())) {
      return Refusal.of(Reason.UNSUPPORTED_SETTING, "avroSchema is not the file's record");
    }
    return Shape.obstacle(gathered)
        .map(type -> new Refusal(Reason.UNSUPPORTED_TYPE, type))
        .or(
            () ->
                buildTree()
                    .map(why -> new Refusal(Reason.UNSUPPORTED_SETTING, "avroSchema: " + why)));
  }

  /** Returns what is in the way, if anything is. */
  private Optional<String> buildTree() {
    Object serializer;
    try {
      serializer = SERIALIZER.call(writer);
    } catch (Exception incompatible) {
      // Spark's writer tries again at its first row, and so fails unless the file stays empty.
      return Optional.of("Spark cannot convert the rows to it");
    }
    Function1<?, ?> days = (Function1<?, ?>) REBASE_DAYS.get(serializer);
    Function1<?, ?> micros = (Function1<?, ?>) REBASE_MICROS.get(serializer);
    // These are the forms of apply that take primitives.
    Rebasing rebasing = new Rebasing(days::apply$mcII$sp, micros::apply$mcJJ$sp);
    tree = new WriterTree(Shape.of(gathered).orElseThrow(), avroSchema, byPosition, rebasing);
    return tree.obstacle();
  }

  @Override
  public OutputWriter openAgain(TaskAttemptContext other) {
    return new AvroOutputWriter(writer.path(), other, schema, byPosition, avroSchema);
  }

  @Override
  public FileEncoder openEncoder(Task task) {
    return new AvroEncoder(
        Objects.requireNonNull(tree), this, task.budget(), task.counters().fallbacksOf(Patch.AVRO));
  }

  /**
   * Spark's writer converts a row and then writes the record, so a diverted row gives no record.
   */
  @Override
  public void divertTo(FileSink sink) {
    Object serializer = SERIALIZER.call(writer);
    Function1<Object, Object> stock = converterOfGathered(serializer);
    Function1<Object, @Nullable Object> converter =
        row -> {
          if (fromEncoder) {
            return stock.apply(row);
          }
          sink.write((InternalRow) row);
          return null;
        };
    CONVERTER.set(serializer, converter);
    RECORD_WRITER.set(
        writer,
        new RecordWriter<AvroKey<?>, NullWritable>() {
          @Override
          public void write(AvroKey<?> key, NullWritable nothing)
              throws IOException, InterruptedException {
            if (fromEncoder) {
              records.write(key, nothing);
            }
          }

          @Override
          public void close(TaskAttemptContext unused) {
            sink.close();
          }
        });
  }

  @SuppressWarnings("unchecked") // It is a function of any value.
  private Function1<Object, Object> converterOfGathered(Object serializer) {
    return (Function1<Object, Object>)
        CONVERTER.get(
            gathered.equals(schema)
                ? serializer
                : new AvroSerializer(
                    gathered,
                    avroSchema,
                    false,
                    byPosition,
                    (Enumeration.Value) REBASE_MODE.get(writer)));
  }

  @Override
  public int roomInBlock() {
    return blocks.room();
  }

  @Override
  public void append(byte[] encoded, int length, int count) throws IOException {
    blocks.append(encoded, length, count);
  }

  /** It takes the writer's whole way, since releases differ in how that wraps an error. */
  @Override
  public void write(InternalRow row) {
    fromEncoder = true;
    try {
      writer.write(row);
    } finally {
      fromEncoder = false;
    }
  }

  @Override
  public void close() throws IOException, InterruptedException {
    records.close(context);
  }
}
