package io.rowview.apps.foreign;

import java.nio.file.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.json.JsonFileFormat;
import org.apache.spark.sql.types.StructType;
import scala.collection.immutable.Map;

/** A third party's format, which passes for one of Spark's by extending it. */
public final class RowLogFormat extends JsonFileFormat {
  @Override
  public OutputWriterFactory prepareWrite(
      SparkSession session, Job job, Map<String, String> options, StructType schema) {
    return new Factory();
  }

  private static final class Factory extends OutputWriterFactory {
    @Override
    public String getFileExtension(TaskAttemptContext context) {
      return ".log";
    }

    @Override
    public OutputWriter newInstance(String path, StructType schema, TaskAttemptContext context) {
      RowLog log = new RowLog();
      return new OutputWriter() {
        @Override
        public void write(InternalRow row) {
          log.add(row);
        }

        @Override
        public void close() {
          log.save(Path.of(new org.apache.hadoop.fs.Path(path).toUri().getPath()));
        }

        @Override
        public String path() {
          return path;
        }
      };
    }
  }
}
