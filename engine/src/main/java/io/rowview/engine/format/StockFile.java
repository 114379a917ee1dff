package io.rowview.engine.format;

import io.rowview.engine.column.FileSink;
import io.rowview.engine.task.WriteTask;
import io.rowview.runtime.Refusal;
import java.util.Optional;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.types.StructType;

/** A file that Spark has opened with every setting applied, and that has had no row yet. */
public interface StockFile {
  StructType schema();

  TaskAttemptContext context();

  /** Why the encoder might not give stock's bytes. */
  Optional<Refusal> refusal(WriteTask task);

  /** Another writer of Spark's for this file, which finds its file system in the given context. */
  OutputWriter openAgain(TaskAttemptContext context);

  FileEncoder openEncoder(WriteTask task);

  /** From now on Spark's writer passes its rows, and its closing, to the sink. */
  void divertTo(FileSink sink);
}
