package io.rowview.advice.parquet;

import io.rowview.engine.column.FileSink;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.catalyst.InternalRow;

/** Takes the place of parquet-java's record writer in Spark's, for one file. */
final class EncodingRecordWriter extends RecordWriter<Void, InternalRow> {
  private final FileSink file;

  EncodingRecordWriter(FileSink file) {
    this.file = file;
  }

  @Override
  public void write(Void key, InternalRow row) {
    file.write(row);
  }

  @Override
  public void close(TaskAttemptContext context) {
    file.close();
  }
}
