package io.rowview.advice.parquet;

import io.rowview.advice.SourceColumns;
import io.rowview.advice.TestSpark;
import io.rowview.engine.column.RowSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.parquet.ParquetOutputWriter;
import org.apache.spark.sql.execution.datasources.parquet.ParquetWriteSupport;
import org.apache.spark.sql.types.StructType;

/** Writes Parquet files through Spark's own output writer, with and without the patch. */
public final class ParquetFiles {
  private static final Configuration HADOOP_DEFAULTS = new Configuration(false);

  /** The local disk, under the scheme for which parquet-java aligns row groups with blocks. */
  public static final class SmallBlockFileSystem extends RawLocalFileSystem {
    @Override
    public String getScheme() {
      return "hdfs";
    }

    @Override
    public URI getUri() {
      return URI.create("hdfs:///");
    }

    @Override
    public long getDefaultBlockSize(Path path) {
      return 20_000;
    }
  }

  private final StructType schema;
  private final Map<String, String> settings = new HashMap<>();
  private TaskAttemptContext context;
  private String scheme = "file://";

  public ParquetFiles(StructType schema) {
    this.schema = schema;
    set("parquet.write.support.class", ParquetWriteSupport.class.getName());
    set("parquet.compression", "SNAPPY");
    set("fs.file.impl", RawLocalFileSystem.class.getName());
    set("fs.hdfs.impl", SmallBlockFileSystem.class.getName());
    set("spark.sql.parquet.writeLegacyFormat", false);
    set("spark.sql.parquet.outputTimestampType", "INT96");
    set("spark.sql.parquet.fieldId.write.enabled", true);
    set("spark.sql.parquet.variant.annotateLogicalType.enabled", true);
    set("spark.sql.legacy.parquet.nanosAsLong", false);
    set("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED");
    set("spark.sql.parquet.int96RebaseModeInWrite", "CORRECTED");
  }

  public ParquetFiles set(String key, Object value) {
    settings.put(key, value.toString());
    return this;
  }

  public ParquetFiles onSmallBlocks() {
    scheme = "hdfs://";
    return this;
  }

  public byte[] stock(List<InternalRow> rows) {
    return write(writer -> rows.forEach(writer::write));
  }

  public byte[] patched(List<InternalRow> rows) {
    return write(
        writer -> {
          encoder(writer);
          rows.forEach(writer::write);
        });
  }

  byte[] patchedFromDictionaries(List<InternalRow> rows, Random random) {
    return write(writer -> SourceColumns.feed(schema, rows, random, encoder(writer)));
  }

  /** Applies the patch, and fails unless it took the file. */
  public RowSink encoder(OutputWriter writer) {
    return TestSpark.offer(new ParquetAdvice(), writer, writer.path(), context)
        .orElseThrow(() -> new AssertionError("declined"));
  }

  /** Opens and closes a file in the task on this thread. */
  public byte[] write(Consumer<OutputWriter> content) {
    Configuration configuration = new Configuration(HADOOP_DEFAULTS);
    settings.forEach(configuration::set);
    TaskContext.get().getLocalProperties().putAll(settings);
    ParquetWriteSupport.setSchema(schema, configuration);
    try {
      java.nio.file.Path file = Files.createTempFile("rowview", ".parquet");
      Files.delete(file);
      try {
        context = new TaskAttemptContextImpl(configuration, new TaskAttemptID());
        OutputWriter writer = open(scheme + file, context);
        try (AutoCloseable closing = writer::close) {
          content.accept(writer);
        }
        return Files.readAllBytes(file);
      } finally {
        Files.deleteIfExists(file);
        Files.deleteIfExists(file.resolveSibling("." + file.getFileName() + ".crc"));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  /** parquet-java passes a new writer's settings through a static factory. */
  private static synchronized OutputWriter open(String path, TaskAttemptContext context) {
    return new ParquetOutputWriter(path, context);
  }

  @Override
  public String toString() {
    return schema.simpleString() + " on " + scheme + " with " + settings;
  }
}
