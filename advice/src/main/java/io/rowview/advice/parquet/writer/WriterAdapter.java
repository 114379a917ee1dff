package io.rowview.advice.parquet.writer;

import io.rowview.advice.parquet.version.ParquetGeneration;
import io.rowview.engine.format.FileStream;
import io.rowview.engine.host.ExactClass;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.HostMethod;
import io.rowview.reflect.Serves;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetRecordWriter;
import org.apache.parquet.schema.MessageType;

/** The private parts of parquet-java's record writer. */
@Serves(Patch.PARQUET)
public final class WriterAdapter extends StoreAdapter {
  private static final String INTERNAL = ParquetGeneration.RECORD_WRITER;

  private static final HostField INTERNAL_WRITER =
      HostField.of(ParquetRecordWriter.class, "internalWriter");
  private static final HostField WRITE_SUPPORT = HostField.of(INTERNAL, "writeSupport");
  private static final HostField FILE_WRITER = HostField.of(INTERNAL, "parquetFileWriter");
  private static final HostField SCHEMA = HostField.of(INTERNAL, "schema");
  private static final HostField PROPERTIES = HostField.of(INTERNAL, "props");
  private static final HostField VALIDATING = HostField.of(INTERNAL, "validating");
  private static final HostField COLUMN_STORE = HostField.of(INTERNAL, "columnStore");
  private static final HostField RECORD_COUNT = HostField.of(INTERNAL, "recordCount");
  private static final HostField GROUP_BYTE_LIMIT = HostField.of(INTERNAL, "nextRowGroupSize");
  private static final HostField NEXT_GROUP_CHECK =
      HostField.of(INTERNAL, "recordCountForNextMemCheck");
  private static final HostMethod CHECK_GROUP = HostMethod.of(INTERNAL, "checkBlockSizeReached");

  /** Beside a row group of this size, a larger buffer is too small for the budget to count. */
  private static final int LARGE_GROUP = 512 << 10;

  private final ParquetGeneration parquet;
  private final RecordWriter<?, ?> recordWriter;
  private final TaskAttemptContext context;
  private final Object internal;
  private final long groupRowLimit;
  private boolean bufferEnlarged;

  public WriterAdapter(
      ParquetGeneration parquet, RecordWriter<?, ?> recordWriter, TaskAttemptContext context) {
    super(parquet, (ColumnWriteStore) COLUMN_STORE.get(INTERNAL_WRITER.get(recordWriter)));
    this.parquet = parquet;
    this.recordWriter = recordWriter;
    this.context = context;
    this.internal = INTERNAL_WRITER.get(recordWriter);

    this.groupRowLimit = parquet.groupRowLimit(internal);
  }

  public static Optional<FileStream> streamOf(RecordWriter<?, ?> recordWriter) {
    return ParquetStream.of((ParquetFileWriter) FILE_WRITER.get(INTERNAL_WRITER.get(recordWriter)));
  }

  @Override
  protected Optional<String> unknownWriter() {
    return ExactClass.firstOther(recordWriter, ParquetRecordWriter.class)
        .or(() -> ExactClass.firstOther(internal, SCHEMA.owner()));
  }

  public Object writeSupport() {
    return WRITE_SUPPORT.get(internal);
  }

  @Override
  public MessageType schema() {
    return (MessageType) SCHEMA.get(internal);
  }

  @Override
  public ParquetProperties properties() {
    return (ParquetProperties) PROPERTIES.get(internal);
  }

  public boolean isValidating() {
    return (Boolean) VALIDATING.get(internal);
  }

  @Override
  public long nextRowGroupCheck() {
    return Math.min(groupRowLimit, (Long) NEXT_GROUP_CHECK.get(internal));
  }

  @Override
  public long groupRowLimit() {
    return groupRowLimit;
  }

  @Override
  public long groupByteLimit() {
    return (Long) GROUP_BYTE_LIMIT.get(internal);
  }

  @Override
  protected void setRecordCount(long rows) {
    RECORD_COUNT.set(internal, rows);
  }

  @Override
  protected ColumnWriteStore storeAfterCheck() {
    enlargeBufferIfWorthIt();
    CHECK_GROUP.run(internal);
    return (ColumnWriteStore) COLUMN_STORE.get(internal);
  }

  @Override
  public void close() throws IOException, InterruptedException {
    enlargeBufferIfWorthIt();
    recordWriter.close(context);
  }

  private void enlargeBufferIfWorthIt() {
    if (!bufferEnlarged && bufferedBytes() >= LARGE_GROUP) {
      bufferEnlarged = true;
      ParquetStream.enlargeBuffer((ParquetFileWriter) FILE_WRITER.get(internal));
    }
  }

  @Override
  public void abandon() throws IOException, InterruptedException {
    // As it closes, parquet-java would write a page for any rows that it knows of.
    setRowsInGroup(0);
    ParquetFileWriter file = (ParquetFileWriter) FILE_WRITER.get(internal);
    boolean closesStream = parquet.markAbandoned(internal);
    try {
      recordWriter.close(context);
    } finally {
      if (!closesStream) {
        closeStreamOf(file);
      }
    }
  }
}
