package io.rowview.engine.format;

import io.rowview.engine.task.Task;
import io.rowview.matrix.Patch;
import org.apache.spark.sql.execution.datasources.OutputWriter;

/** A format that has an encoder of ours. */
public interface EncodedFormat extends Format {
  Patch patch();

  /** Whether the encoder may take this writer's file. Some formats also admit subclasses. */
  default boolean isBasedOn(OutputWriter writer) {
    return isWrittenBy(writer);
  }

  /** The file of a writer that has just been constructed, with these arguments. */
  StockFile fileOf(Task task, OutputWriter writer, Object[] arguments);
}
