package io.rowview.advice.text;

import io.rowview.advice.spark.RunningSpark;

/** Notes the streams of the task on this thread. */
public record TextEntry(RunningSpark spark) implements TextGate {
  @Override
  public Object textStreamOpened(Object stream, Object path) {
    return TextStreams.opened(spark.tasks(), stream, path);
  }
}
