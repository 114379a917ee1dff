package io.rowview.orc;

import io.rowview.column.Shape;
import io.rowview.encode.EncodedFile;
import io.rowview.encode.FileSink;
import io.rowview.host.ExactClass;
import io.rowview.host.Private;
import io.rowview.matrix.Patch;
import io.rowview.task.Reason;
import io.rowview.task.WriteTask;
import io.rowview.verify.Twin;
import io.rowview.verify.Twins;
import io.rowview.verify.VerifiedFile;
import java.lang.reflect.Field;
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
 * Puts an {@link OrcEncoder} behind Spark's ORC writer. That writer passes each row through a
 * serializer to a record writer; both are replaced, so that no advice runs per row.
 */
public final class OrcPatch {
  private static final Field SERIALIZER = Private.field(OrcOutputWriter.class, "serializer");
  private static final Field RECORD_WRITER = Private.field(OrcOutputWriter.class, "recordWriter");

  private OrcPatch() {}

  /** Called with a new {@code OrcOutputWriter} and the schema that it was given, but not kept. */
  public static void opened(Object writer, Object dataSchema) {
    WriteTask.current()
        .filter(task -> task.allows(Patch.ORC) && !Twins.isOpening())
        .ifPresent(task -> divert(writer, (StructType) dataSchema, task));
  }

  /** The way to hand columns to a writer that this patch took. Rows and columns may alternate. */
  public static Optional<FileSink> encoderOf(OutputWriter writer) {
    return writer.getClass() == OrcOutputWriter.class
            && Private.get(RECORD_WRITER, writer) instanceof FileCloser closer
        ? Optional.of(closer.file)
        : Optional.empty();
  }

  private static void divert(Object writer, StructType schema, WriteTask task) {
    Object stock = Private.get(RECORD_WRITER, writer);
    Writer file = (Writer) Private.get(stock, "writer");
    Optional<String> obstacle = OrcTypes.obstacle(schema, file.getSchema());
    if (obstacle.isPresent()) {
      task.declined(Patch.ORC, Reason.UNSUPPORTED_TYPE, obstacle.get());
      return;
    }
    Optional<String> unknown =
        ExactClass.firstOther(stock, OrcMapreduceRecordWriter.class)
            .or(() -> ExactClass.firstOther(Private.get(SERIALIZER, writer), OrcSerializer.class))
            .or(
                () ->
                    file.getClass() == WriterImplV2.class
                        ? Optional.empty()
                        : ExactClass.firstOther(file, WriterImpl.class));
    if (unknown.isPresent()) {
      task.declined(Patch.ORC, Reason.UNKNOWN_BUILD, "ORC writes with a " + unknown.get());
      return;
    }
    Optional<Twin> twin = Twins.ofOrc(task, Patch.ORC, (OrcOutputWriter) writer, schema);
    if (twin.isEmpty()) {
      return;
    }
    Shape row = Shape.of(schema).orElseThrow();
    OrcEncoder encoder =
        new OrcEncoder(
            file,
            row,
            ((VectorizedRowBatch) Private.get(stock, "batch")).getMaxSize(),
            (int) Private.get(stock, "maxChildLength"),
            task.budget().part());
    FileSink encoded =
        VerifiedFile.of(
            new EncodedFile(task, ((OutputWriter) writer).path(), row, encoder), twin.get());
    Private.set(RECORD_WRITER, writer, new FileCloser(file, encoded));
    Private.set(SERIALIZER, writer, new RowTaker(encoded));
    task.used(Patch.ORC);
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
