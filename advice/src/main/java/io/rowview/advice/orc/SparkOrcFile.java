package io.rowview.advice.orc;

import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.format.FileEncoder;
import io.rowview.engine.format.StockFile;
import io.rowview.engine.format.orc.OrcEncoder;
import io.rowview.engine.format.orc.OrcTypes;
import io.rowview.engine.format.orc.fill.BatchFiller;
import io.rowview.engine.host.ExactClass;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.task.Task;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.BitSet;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.orc.Writer;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.WriterImplV2;
import org.apache.orc.mapred.OrcStruct;
import org.apache.orc.mapreduce.OrcMapreduceRecordWriter;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.orc.OrcOutputWriter;
import org.apache.spark.sql.execution.datasources.orc.OrcSerializer;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A file of Spark's ORC writer. That writer passes each row through a serializer to a record
 * writer; both are replaced, so that no advice runs per row.
 */
@Serves(Patch.ORC)
final class SparkOrcFile implements StockFile {
  private static final HostField SERIALIZER = HostField.of(OrcOutputWriter.class, "serializer");
  private static final HostField RECORD_WRITER =
      HostField.of(OrcOutputWriter.class, "recordWriter");
  private static final HostField FILE = HostField.of(OrcMapreduceRecordWriter.class, "writer");
  private static final HostField BATCH = HostField.of(OrcMapreduceRecordWriter.class, "batch");
  private static final HostField BATCH_ELEMENTS =
      HostField.of(OrcMapreduceRecordWriter.class, "maxChildLength");

  private final OutputWriter writer;
  private final StructType schema;
  private final TaskAttemptContext context;
  private final Object recordWriter;
  private final Writer file;

  SparkOrcFile(OutputWriter writer, StructType schema, TaskAttemptContext context) {
    this.writer = writer;
    this.schema = schema;
    this.context = context;
    this.recordWriter = RECORD_WRITER.get(writer);
    this.file = fileOf(writer);
  }

  static Writer fileOf(OutputWriter writer) {
    return (Writer) FILE.get(RECORD_WRITER.get(writer));
  }

  @Override
  public StructType schema() {
    return schema;
  }

  @Override
  public TaskAttemptContext context() {
    return context;
  }

  @Override
  public Optional<Refusal> refusal(Task task) {
    return OrcTypes.obstacle(schema, file.getSchema())
        .map(type -> new Refusal(Reason.UNSUPPORTED_TYPE, type))
        .or(
            () ->
                unknownPart()
                    .map(name -> new Refusal(Reason.UNKNOWN_BUILD, "ORC writes with a " + name)));
  }

  @Override
  public OutputWriter openAgain(TaskAttemptContext other) {
    return new OrcOutputWriter(writer.path(), schema, other, batchRows());
  }

  @Override
  public FileEncoder openEncoder(Task task) {
    Budget budget = task.budget().part();
    Shape row = Shape.of(schema).orElseThrow();
    BitSet unscaledDecimals = TreeTuner.tune(file, budget);
    int elements = BATCH_ELEMENTS.getInt(recordWriter);
    BatchFiller filler =
        new BatchFiller(row, file.getSchema(), unscaledDecimals, batchRows(), elements, budget);
    return new OrcEncoder(file, filler, budget);
  }

  @Override
  public void divertTo(FileSink sink) {
    RECORD_WRITER.set(writer, new FileCloser(file, sink));
    SERIALIZER.set(writer, new RowTaker(sink));
  }

  private int batchRows() {
    return ((VectorizedRowBatch) BATCH.get(recordWriter)).getMaxSize();
  }

  private Optional<String> unknownPart() {
    return ExactClass.firstOther(recordWriter, OrcMapreduceRecordWriter.class)
        .or(() -> ExactClass.firstOther(SERIALIZER.get(writer), OrcSerializer.class))
        .or(() -> ExactClass.firstOther(file, WriterImpl.class, WriterImplV2.class));
  }

  private static final class RowTaker extends OrcSerializer {
    private final FileSink file;

    RowTaker(FileSink file) {
      super(new StructType());
      this.file = file;
    }

    @Override
    public @Nullable OrcStruct serialize(InternalRow row) {
      file.write(row);
      return null;
    }
  }

  private static final class FileCloser extends OrcMapreduceRecordWriter<OrcStruct> {
    private final FileSink file;

    FileCloser(Writer writer, FileSink file) {
      super(writer, 1);
      this.file = file;
    }

    /** Spark calls this after each row, with nothing. */
    @Override
    public void write(NullWritable key, @Nullable OrcStruct nothing) {}

    @Override
    public void close(TaskAttemptContext context) {
      file.close();
    }
  }
}
