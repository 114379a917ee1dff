package io.rowview.event;

import org.apache.spark.scheduler.SparkListenerEvent;

/**
 * An executor that has the plugin and no agent, in Spark's event log. The log holds this class's
 * name and those of its fields, so none may change.
 */
public final class NoAgentEvent implements SparkListenerEvent {
  public String executor = "";
  public String cause = "";
}
