package io.rowview.host;

import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Optional;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.column.impl.ColumnWriteStoreV1;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetRecordWriter;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.parquet.ParquetOutputWriter;
import org.apache.spark.sql.execution.datasources.parquet.ParquetWriteSupport;

/** The writer that parquet-java has built for one of Spark's files, and its schedule of checks. */
public final class StockParquetWriter {
  private static final Class<?> INTERNAL =
      Private.type("org.apache.parquet.hadoop.InternalParquetRecordWriter");
  private static final Class<?> STORE =
      Private.type("org.apache.parquet.column.impl.ColumnWriteStoreBase");

  private static final Field RECORD_WRITER =
      Private.field(ParquetOutputWriter.class, "recordWriter");
  private static final Field CONTEXT = Private.field(ParquetOutputWriter.class, "context");
  private static final Field INTERNAL_WRITER =
      Private.field(ParquetRecordWriter.class, "internalWriter");
  private static final Field WRITE_SUPPORT = Private.field(INTERNAL, "writeSupport");
  private static final Field FILE_WRITER = Private.field(INTERNAL, "parquetFileWriter");
  private static final Field SCHEMA = Private.field(INTERNAL, "schema");
  private static final Field PROPERTIES = Private.field(INTERNAL, "props");

  private static final Field VALIDATING = Private.field(INTERNAL, "validating");
  private static final Field CLOSED = Private.field(INTERNAL, "closed");
  private static final Field COLUMN_STORE = Private.field(INTERNAL, "columnStore");
  private static final Field RECORD_COUNT = Private.field(INTERNAL, "recordCount");
  private static final Field NEXT_GROUP_CHECK =
      Private.field(INTERNAL, "recordCountForNextMemCheck");
  private static final Method CHECK_GROUP = Private.method(INTERNAL, "checkBlockSizeReached", 0);
  private static final Field ROW_COUNT = Private.field(STORE, "rowCount");
  private static final Field NEXT_PAGE_CHECK = Private.field(STORE, "rowCountForNextSizeCheck");

  /** From parquet-java 1.14 on. */
  private static final Optional<Field> ABORTED = Private.optionalField(INTERNAL, "aborted");

  /** From parquet-java 1.16 on. */
  private static final Optional<Field> GROUP_ROW_LIMIT =
      Private.optionalField(INTERNAL, "rowGroupRecordCountThreshold");

  private final ParquetOutputWriter writer;
  private final RecordWriter<?, ?> recordWriter;
  private final Object internal;
  private final long groupRowLimit;
  private ColumnWriteStore store;
  private long rowsInGroup;

  /** The writer must not have been diverted. */
  public StockParquetWriter(ParquetOutputWriter writer) {
    this.writer = writer;
    this.recordWriter = recordWriterOf(writer);
    this.internal = Private.get(INTERNAL_WRITER, recordWriter);
    this.store = (ColumnWriteStore) Private.get(COLUMN_STORE, internal);
    this.groupRowLimit =
        GROUP_ROW_LIMIT.isPresent()
            ? (Integer) Private.get(GROUP_ROW_LIMIT.get(), internal)
            : Long.MAX_VALUE;
  }

  public static RecordWriter<?, ?> recordWriterOf(ParquetOutputWriter writer) {
    return (RecordWriter<?, ?>) Private.get(RECORD_WRITER, writer);
  }

  public void close() throws IOException, InterruptedException {
    recordWriter.close(context());
  }

  public void divertTo(RecordWriter<Void, InternalRow> replacement) {
    Private.set(RECORD_WRITER, writer, replacement);
  }

  private TaskAttemptContext context() {
    return (TaskAttemptContext) Private.get(CONTEXT, writer);
  }

  /** The class of a part that some factory has made, and that is not the one we imitate. */
  public Optional<String> unknownPart() {
    return ExactClass.firstOther(recordWriter, ParquetRecordWriter.class)
        .or(() -> ExactClass.firstOther(internal, INTERNAL))
        .or(() -> ExactClass.firstOther(store, ColumnWriteStoreV1.class))
        .or(
            () ->
                schema().getColumns().stream()
                    .flatMap(
                        descriptor ->
                            StockColumn.unknownPartOf(store.getColumnWriter(descriptor)).stream())
                    .findFirst());
  }

  public int pageSize() {
    return ((ParquetProperties) Private.get(PROPERTIES, internal)).getPageSizeThreshold();
  }

  public int firstSlabSize() {
    return ((ParquetProperties) Private.get(PROPERTIES, internal)).getInitialSlabSize();
  }

  public boolean hasSparkWriteSupport() {
    return Private.get(WRITE_SUPPORT, internal).getClass() == ParquetWriteSupport.class;
  }

  public String writeSupportName() {
    return Private.get(WRITE_SUPPORT, internal).getClass().getName();
  }

  public SparkWriteSupport sparkWriteSupport() {
    return new SparkWriteSupport((ParquetWriteSupport) Private.get(WRITE_SUPPORT, internal));
  }

  public MessageType schema() {
    return (MessageType) Private.get(SCHEMA, internal);
  }

  public WriterVersion writerVersion() {
    return ((ParquetProperties) Private.get(PROPERTIES, internal)).getWriterVersion();
  }

  public int dictionaryPageSize() {
    return ((ParquetProperties) Private.get(PROPERTIES, internal)).getDictionaryPageSizeThreshold();
  }

  public ParquetFileWriter fileWriter() {
    return (ParquetFileWriter) Private.get(FILE_WRITER, internal);
  }

  public boolean isValidating() {
    return (Boolean) Private.get(VALIDATING, internal);
  }

  /** A column of the current row group. */
  public StockColumn column(ColumnDescriptor descriptor) {
    return new StockColumn(store.getColumnWriter(descriptor));
  }

  /** The row count of the current row group at which parquet-java next looks at its pages. */
  public long nextPageCheck() {
    return (Long) Private.get(NEXT_PAGE_CHECK, store);
  }

  /** The row count at which parquet-java next looks at the size of the current row group. */
  public long nextRowGroupCheck() {
    return Math.min(groupRowLimit, (Long) Private.get(NEXT_GROUP_CHECK, internal));
  }

  public long groupRowLimit() {
    return groupRowLimit;
  }

  public long groupByteLimit() {
    return (Long) Private.get(internal, "nextRowGroupSize");
  }

  /** The current row group's size, as parquet-java reckons it. */
  public long bufferedBytes() {
    return store.getBufferedSize();
  }

  public void setRowsInGroup(long rows) {
    rowsInGroup = rows;
    Private.set(ROW_COUNT, store, rows);
    Private.set(RECORD_COUNT, internal, rows);
  }

  /** Ends the last row once more, so that parquet-java cuts the pages that are due. */
  public void checkPages() {
    Private.set(ROW_COUNT, store, rowsInGroup - 1);
    store.endRecord();
  }

  /** Lets parquet-java cut the row group if that is due, and returns whether it did. */
  public boolean checkRowGroup() {
    Private.run(CHECK_GROUP, internal);
    ColumnWriteStore before = store;
    store = (ColumnWriteStore) Private.get(COLUMN_STORE, internal);
    return store != before;
  }

  /** Frees the writer after a failure, without writing pages or a footer. */
  public void abandon() throws IOException, InterruptedException {
    TaskAttemptContext context = context();
    // As it closes, parquet-java would write a page for any rows that it knows of.
    setRowsInGroup(0);
    if (ABORTED.isPresent()) {
      Private.set(ABORTED.get(), internal, true);
      recordWriter.close(context);
      return;
    }
    Private.set(CLOSED, internal, true);
    ParquetFileWriter file = fileWriter();
    try {
      recordWriter.close(context);
    } finally {
      ((Closeable) Private.get(file, "out")).close();
    }
  }
}
