package io.rowview.engine.format;

import io.rowview.engine.column.FileSink;
import io.rowview.engine.task.Task;
import io.rowview.runtime.Refusal;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.types.StructType;

/** A file that Spark has opened with every setting applied, and that has had no row yet. */
public interface StockFile {
  StructType schema();

  /** That of the encoder's columns. It differs where columns cannot hold some type. */
  default StructType gatheredSchema() {
    return schema();
  }

  /** Turns Spark's rows into those of the gathered schema. */
  default UnaryOperator<InternalRow> toGathered() {
    return UnaryOperator.identity();
  }

  TaskAttemptContext context();

  /** Why the encoder might not give stock's bytes. */
  Optional<Refusal> refusal(Task task);

  /** Another writer of Spark's for this file, which finds its file system in the given context. */
  OutputWriter openAgain(TaskAttemptContext context);

  FileEncoder openEncoder(Task task);

  /** From now on Spark's writer passes its rows, and its closing, to the sink. */
  void divertTo(FileSink sink);
}
