package io.rowview.orc;

import io.rowview.column.ColumnSink;
import io.rowview.column.Shape;
import io.rowview.host.Private;
import io.rowview.matrix.Patch;
import io.rowview.task.Reason;
import io.rowview.task.WriteTask;
import io.rowview.verify.Twin;
import io.rowview.verify.Twins;
import java.lang.reflect.Field;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.Writer;
import org.apache.orc.mapred.OrcStruct;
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
  public static Optional<ColumnSink> encoderOf(OutputWriter writer) {
    return writer instanceof OrcOutputWriter
            && Private.get(RECORD_WRITER, writer) instanceof OrcEncoder encoder
        ? Optional.of(encoder)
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
    Optional<Twin> twin = Twins.ofOrc(task, (OrcOutputWriter) writer, schema);
    if (twin.isEmpty()) {
      return;
    }
    OrcEncoder encoder =
        new OrcEncoder(
            file,
            Shape.of(schema).orElseThrow(),
            ((VectorizedRowBatch) Private.get(stock, "batch")).getMaxSize(),
            (int) Private.get(stock, "maxChildLength"),
            task,
            twin.get());
    Private.set(RECORD_WRITER, writer, encoder);
    Private.set(SERIALIZER, writer, new RowTaker(encoder));
    task.used(Patch.ORC);
  }

  private static final class RowTaker extends OrcSerializer {
    private final OrcEncoder encoder;

    RowTaker(OrcEncoder encoder) {
      super(new StructType());
      this.encoder = encoder;
    }

    @Override
    public @Nullable OrcStruct serialize(InternalRow row) {
      encoder.add(row);
      return null;
    }
  }
}
