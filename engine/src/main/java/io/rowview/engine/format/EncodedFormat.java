package io.rowview.engine.format;

import io.rowview.engine.task.Task;
import io.rowview.matrix.Patch;
import org.apache.spark.sql.execution.datasources.OutputWriter;

/** A format that has an encoder of ours. */
public interface EncodedFormat extends Format {
  Patch patch();

  /** Whether this is Spark's writer for the format, or of a subclass. */
  boolean isBasedOn(OutputWriter writer);

  /** The file of a writer that has just been constructed, with these arguments. */
  StockFile fileOf(Task task, OutputWriter writer, Object[] arguments);
}
