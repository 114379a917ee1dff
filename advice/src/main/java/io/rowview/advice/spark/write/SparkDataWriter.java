package io.rowview.advice.spark.write;

import io.rowview.advice.spark.version.SparkGeneration;
import io.rowview.engine.job.DataWriter;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.BasicWriteTaskStatsTracker;
import org.apache.spark.sql.execution.datasources.DynamicPartitionDataSingleWriter;
import org.apache.spark.sql.execution.datasources.FileFormatDataWriter;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.SingleDirectoryDataWriter;
import org.apache.spark.sql.execution.datasources.WriteJobDescription;
import org.apache.spark.sql.execution.datasources.WriteTaskStatsTracker;

/**
 * Spark's data writer, of either kind that has one file open at a time. Its trackers must be
 * Spark's own.
 */
final class SparkDataWriter implements DataWriter {
  private final SparkGeneration spark;
  private final FileFormatDataWriter writer;
  private final WriteJobDescription description;
  private final List<WriteTaskStatsTracker> trackers;

  SparkDataWriter(SparkGeneration spark, FileFormatDataWriter writer) {
    this.spark = spark;
    this.writer = writer;
    this.description = DataWriters.description(writer);
    this.trackers = DataWriters.trackers(writer);
  }

  static boolean hasOneOpenFile(FileFormatDataWriter writer) {
    return writer.getClass() == SingleDirectoryDataWriter.class
        || writer.getClass() == DynamicPartitionDataSingleWriter.class;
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
    trackers.forEach(tracker -> DataWriters.addRows((BasicWriteTaskStatsTracker) tracker, rows));
  }

  @Override
  public void closed(String path) {
    trackers.forEach(tracker -> tracker.closeFile(path));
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
