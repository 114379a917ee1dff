package io.rowview.apps.foreign;

import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.json.JsonFileFormat;
import org.apache.spark.sql.types.StructType;
import scala.collection.immutable.Map;

/** A format for more partitions than a test can give files: it hashes folders and rows in order. */
public final class TallyFormat extends JsonFileFormat {
  private static final AtomicLong HASH = new AtomicLong();

  /** The hash of all that was written since the last call. */
  public static long takeHash() {
    return HASH.getAndSet(0);
  }

  private static void add(long value) {
    HASH.updateAndGet(hash -> hash * 1_000_003 + value);
  }

  @Override
  public OutputWriterFactory prepareWrite(
      SparkSession session, Job job, Map<String, String> options, StructType schema) {
    return new Factory();
  }

  private static final class Factory extends OutputWriterFactory {
    @Override
    public String getFileExtension(TaskAttemptContext context) {
      return "";
    }

    @Override
    public OutputWriter newInstance(String path, StructType schema, TaskAttemptContext context) {
      add(StringUtils.substringBetween(path, "=", "/").hashCode());
      return new OutputWriter() {
        @Override
        public void write(InternalRow row) {
          add(row.getLong(0));
        }

        @Override
        public void close() {}

        @Override
        public String path() {
          return path;
        }
      };
    }
  }
}
