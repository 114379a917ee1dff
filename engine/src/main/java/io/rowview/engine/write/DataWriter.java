package io.rowview.engine.write;

import io.rowview.engine.column.FileSink;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;

/**
 * Spark's writer of a task's files, which goes on naming and counting them while we write them.
 * Only the task's thread calls it.
 */
public interface DataWriter {
  /** A file that Spark has named and announced to its trackers, and how to open it. */
  record NamedFile(String path, Supplier<OutputWriter> opener) {}

  /**
   * A write without partitions or buckets opens its first file before it has a row. That stays
   * Spark's to close until the taker has returned.
   */
  void handOverOpenFile(Consumer<NamedFile> taker);

  /** Has Spark name the file that begins with this row. It counts the row as written. */
  NamedFile nameFileFor(InternalRow firstRow);

  /** Counts rows that went into the last file past Spark. */
  void count(long rows);

  /**
   * Returns what must wrap the sink of a named file's data columns, so that the trackers learn what
   * they would have from its rows.
   */
  UnaryOperator<FileSink> tracking(String path);

  void closed(String path);

  /** What Spark throws when a file's writer fails. */
  Throwable errorFor(String path, Throwable failure);

  TaskAttemptContext context();
}
