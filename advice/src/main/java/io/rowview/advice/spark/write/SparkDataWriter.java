package io.rowview.advice.spark.write;

import io.rowview.advice.spark.version.SparkGeneration;
import io.rowview.engine.column.FileSink;
import io.rowview.engine.task.Task;
import io.rowview.engine.write.DataWriter;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.DynamicPartitionDataSingleWriter;
import org.apache.spark.sql.execution.datasources.FileFormatDataWriter;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.SingleDirectoryDataWriter;
import org.apache.spark.sql.execution.datasources.WriteJobDescription;

/**
 * Spark's data writer, of either kind that has one file open at a time. Its trackers must all be
 * known.
 */
record SparkDataWriter(SparkGeneration spark, FileFormatDataWriter writer, Trackers trackers)
    implements DataWriter {

  static boolean hasOneOpenFile(Task task, FileFormatDataWriter writer) {
    return DataWriters.isOfKind(task, writer, SingleDirectoryDataWriter.class)
        || DataWriters.isOfKind(task, writer, DynamicPartitionDataSingleWriter.class);
  }

  @Override
  public void handOverOpenFile(Consumer<NamedFile> taker) {
    OutputWriter open = writer.currentWriter();
    if (open != null) {
      taker.accept(new NamedFile(open.path(), () -> open));
      writer.currentWriter_$eq(null);
    }
  }

  @Override
  public NamedFile nameFileFor(InternalRow firstRow) {
    WriteJobDescription description = DataWriters.description(writer);
    OutputWriterFactory format = description.outputWriterFactory();
    FileNamer namer = new FileNamer(format);
    Descriptions.setFactory(description, namer);
    try {
      writer.writeWithMetrics(firstRow, 0);
    } finally {
      Descriptions.setFactory(description, format);
    }
    writer.currentWriter_$eq(null);
    return namer.named();
  }

  @Override
  public void count(long rows) {
    DataWriters.addRowsInFile(writer, rows);
    trackers.counters().forEach(counter -> DataWriters.addRows(counter, rows));
  }

  @Override
  public UnaryOperator<FileSink> tracking(String path) {
    return trackers.statistics().begin(path);
  }

  @Override
  public void closed(String path) {
    trackers.statistics().end(path);
    DataWriters.release(writer, path);
  }

  @Override
  public Throwable errorFor(String path, Throwable failure) {
    return spark.errorOf(writer, path, failure);
  }

  @Override
  public TaskAttemptContext context() {
    return DataWriters.context(writer);
  }
}
