package io.rowview.advice.spark.write;

import io.rowview.engine.write.DataWriter;
import java.util.Objects;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Has Spark's data writer name each file. Given a file's first row, that writer asks its format for
 * the file; this class is the format meanwhile, and gives it one that writes nothing.
 */
final class FileNamer extends OutputWriterFactory {

  private final OutputWriterFactory format;
  private DataWriter.@Nullable NamedFile named;

  FileNamer(OutputWriterFactory format) {
    this.format = format;
  }

  DataWriter.NamedFile named() {
    return Objects.requireNonNull(named, "Spark has begun no file where rowview expected one");
  }

  @Override
  public String getFileExtension(TaskAttemptContext context) {
    return format.getFileExtension(context);
  }

  @Override
  public OutputWriter newInstance(String path, StructType schema, TaskAttemptContext context) {
    named = new DataWriter.NamedFile(path, () -> format.newInstance(path, schema, context));
    return new RowlessWriter(path);
  }
}
