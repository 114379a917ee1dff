package io.rowview.advice.iceberg.file;

import io.rowview.advice.iceberg.version.IcebergGeneration;
import io.rowview.advice.parquet.writer.StoreAdapter;
import io.rowview.engine.format.parquet.FloatCounts;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.HostMethod;
import io.rowview.reflect.Serves;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.io.IOException;
import java.util.Optional;
import org.apache.iceberg.io.FileAppender;
import org.apache.iceberg.io.OutputFile;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/** The private parts of Iceberg's own Parquet writer, which has its own schedule for row groups. */
@Serves(Patch.ICEBERG)
final class IcebergWriter extends StoreAdapter {
  private static final String WRITER = IcebergGeneration.PARQUET_WRITER;
  private static final HostField SCHEMA = HostField.of(WRITER, "parquetSchema");
  private static final HostField PROPERTIES = HostField.of(WRITER, "props");
  private static final HostField MODEL = HostField.of(WRITER, "model");
  private static final HostField STORE = HostField.of(WRITER, "writeStore");
  private static final HostField RECORD_COUNT = HostField.of(WRITER, "recordCount");
  private static final HostField NEXT_GROUP_CHECK = HostField.of(WRITER, "nextCheckRecordCount");
  private static final HostField GROUP_BYTE_LIMIT = HostField.of(WRITER, "targetRowGroupSize");

  private static final HostField OUTPUT = HostField.of(WRITER, "output");
  private static final HostField FILE_WRITER = HostField.of(WRITER, "writer");
  private static final HostField COMPRESSOR = HostField.of(WRITER, "compressor");
  private static final HostField ENCRYPTOR = HostField.of(WRITER, "fileEncryptor");
  private static final HostField CLOSED = HostField.of(WRITER, "closed");
  private static final HostMethod CHECK_GROUP = HostMethod.of(WRITER, "checkSize");

  private final Object writer;
  private final ValueWriters model;
  private final boolean tracksSizes;
  private boolean whole;

  IcebergWriter(IcebergGeneration generation, Object writer) {
    super(generation.parquet(), (ColumnWriteStore) STORE.get(writer));
    this.writer = writer;
    this.model = new ValueWriters(MODEL.get(writer), (MessageType) SCHEMA.get(writer));
    this.tracksSizes = generation.tracksSizes(writer);
  }

  static boolean adapts(Object appender) {
    return appender.getClass() == SCHEMA.owner();
  }

  /** Why the encoder might not give stock's bytes. */
  Optional<Refusal> refusal() {
    if (tracksSizes) {
      return Refusal.of(
          Reason.UNSUPPORTED_SETTING, "write.parquet.row-group-size-track-uncompressed");
    }
    return refusalOfPages("write.parquet.dict-size-bytes")
        .or(model::refusal)
        .or(this::refusalOfParts);
  }

  /** There must be no refusal. */
  StructType rowSchema() {
    return model.rowSchema();
  }

  @SuppressWarnings("unchecked") // Its model writes Spark's rows.
  FileAppender<InternalRow> appender() {
    return (FileAppender<InternalRow>) writer;
  }

  OutputFile output() {
    return (OutputFile) OUTPUT.get(writer);
  }

  /** Iceberg creates a file only once it has a row group for it. */
  void redirectTo(OutputFile other) {
    OUTPUT.set(writer, other);
  }

  boolean encrypts() {
    return ENCRYPTOR.getOrNull(writer) != null;
  }

  /** Whether it has been closed, footer and all. */
  boolean isWhole() {
    return whole;
  }

  @Override
  public MessageType schema() {
    return (MessageType) SCHEMA.get(writer);
  }

  @Override
  public ParquetProperties properties() {
    return (ParquetProperties) PROPERTIES.get(writer);
  }

  @Override
  public long nextRowGroupCheck() {
    return (Long) NEXT_GROUP_CHECK.get(writer);
  }

  @Override
  public long groupRowLimit() {
    return Long.MAX_VALUE;
  }

  @Override
  public long groupByteLimit() {
    return (Long) GROUP_BYTE_LIMIT.get(writer);
  }

  @Override
  public void recordFloats(ColumnDescriptor column, FloatCounts counts) {
    model.recordFloats(column, counts);
  }

  @Override
  public void close() throws IOException {
    appender().close();
    whole = true;
  }

  @Override
  public void abandon() throws IOException {
    CLOSED.set(writer, true);
    try {
      if (FILE_WRITER.getOrNull(writer) instanceof ParquetFileWriter file) {
        closeStreamOf(file);
      }
    } finally {
      if (COMPRESSOR.getOrNull(writer) instanceof BytesInputCompressor compressor) {
        compressor.release();
      }
    }
  }

  @Override
  protected ColumnWriteStore storeAfterCheck() {
    CHECK_GROUP.run(writer);
    return (ColumnWriteStore) STORE.get(writer);
  }

  @Override
  protected void setRecordCount(long rows) {
    RECORD_COUNT.set(writer, rows);
  }

  @Override
  protected Optional<String> unknownWriter() {
    return Optional.empty();
  }
}
