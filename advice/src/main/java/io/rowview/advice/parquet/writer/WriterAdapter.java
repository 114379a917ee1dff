package io.rowview.advice.parquet.writer;

import io.rowview.advice.parquet.version.ParquetGeneration;
import io.rowview.advice.reflect.HostField;
import io.rowview.advice.reflect.HostMethod;
import io.rowview.advice.reflect.Serves;
import io.rowview.engine.format.FileStream;
import io.rowview.engine.host.ExactClass;
import io.rowview.engine.parquet.StockColumn;
import io.rowview.engine.parquet.StockWriter;
import io.rowview.matrix.Patch;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.impl.ColumnWriteStoreV1;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetRecordWriter;
import org.apache.parquet.schema.MessageType;

/** The private parts of parquet-java's record writer, and of its store of columns. */
@Serves(Patch.PARQUET)
public final class WriterAdapter implements StockWriter {
  private static final String INTERNAL = ParquetGeneration.RECORD_WRITER;
  private static final String STORE = "org.apache.parquet.column.impl.ColumnWriteStoreBase";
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
  private static final HostField ROW_COUNT = HostField.of(STORE, "rowCount");
  private static final HostField NEXT_PAGE_CHECK = HostField.of(STORE, "rowCountForNextSizeCheck");

  private final ParquetGeneration parquet;
  private final RecordWriter<?, ?> recordWriter;
  private final TaskAttemptContext context;
  private final Object internal;
  private final long groupRowLimit;
  private ColumnWriteStore store;

  public WriterAdapter(
      ParquetGeneration parquet, RecordWriter<?, ?> recordWriter, TaskAttemptContext context) {
    this.parquet = parquet;
    this.recordWriter = recordWriter;
    this.context = context;
    this.internal = INTERNAL_WRITER.get(recordWriter);
    this.store = (ColumnWriteStore) COLUMN_STORE.get(internal);
    this.groupRowLimit = parquet.groupRowLimit(internal);
  }

  public static Optional<FileStream> streamOf(RecordWriter<?, ?> recordWriter) {
    return ParquetStream.of((ParquetFileWriter) FILE_WRITER.get(INTERNAL_WRITER.get(recordWriter)));
  }

  /** The class of a part that some factory has made, and that is not the one we imitate. */
  public Optional<String> unknownPart() {
    return ExactClass.firstOther(recordWriter, ParquetRecordWriter.class)
        .or(() -> ExactClass.firstOther(internal, SCHEMA.owner()))
        .or(() -> ExactClass.firstOther(store, ColumnWriteStoreV1.class))
        .or(
            () ->
                schema().getColumns().stream()
                    .flatMap(descriptor -> unknownPartOf(descriptor).stream())
                    .findFirst());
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

  @Override
  public boolean isValidating() {
    return (Boolean) VALIDATING.get(internal);
  }

  @Override
  public StockColumn column(ColumnDescriptor descriptor) {
    return new ColumnAdapter(parquet, store.getColumnWriter(descriptor));
  }

  @Override
  public long nextPageCheck() {
    return (Long) NEXT_PAGE_CHECK.get(store);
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
  public long bufferedBytes() {
    return store.getBufferedSize();
  }

  @Override
  public void setRowsInGroup(long rows) {
    ROW_COUNT.set(store, rows);
    RECORD_COUNT.set(internal, rows);
  }

  /** The store looks at its pages as a row ends, so the last row is ended once more. */
  @Override
  public void checkPages() {
    ROW_COUNT.addLong(store, -1);
    store.endRecord();
  }

  @Override
  public boolean checkRowGroup() {
    CHECK_GROUP.run(internal);
    ColumnWriteStore before = store;
    store = (ColumnWriteStore) COLUMN_STORE.get(internal);
    return store != before;
  }

  @Override
  public void close() throws IOException, InterruptedException {
    recordWriter.close(context);
  }

  @Override
  public void abandon() throws IOException, InterruptedException {
    // As it closes, parquet-java would write a page for any rows that it knows of.
    setRowsInGroup(0);
    ParquetFileWriter file = (ParquetFileWriter) FILE_WRITER.get(internal);
    boolean closesStream = parquet.markAbandoned(internal);
    try {
      close();
    } finally {
      if (!closesStream) {
        ParquetStream.close(file);
      }
    }
  }

  private Optional<String> unknownPartOf(ColumnDescriptor descriptor) {
    return KnownColumnParts.ofWriter(store.getColumnWriter(descriptor))
        .or(() -> column(descriptor).unknownPart());
  }
}
