package io.rowview.advice.parquet;

import io.rowview.advice.spark.RunningSpark;

/** Answers parquet-java for the task on this thread. */
public record ParquetEntry(RunningSpark spark) implements ParquetGate {
  @Override
  public boolean lacksColumnSettings(Object configuration) {
    return ColumnSettings.areAbsent(spark.tasks(), configuration);
  }
}
