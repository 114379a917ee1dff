package io.rowview.event;

import org.apache.spark.scheduler.SparkListenerEvent;

/**
 * One task's report, in Spark's event log. The log holds this class's name and its field's, so
 * neither may change. A history server without the class skips the event.
 */
public final class WriteTaskEvent implements SparkListenerEvent {
  /** A line as the report file has it. */
  public String report = "";
}
