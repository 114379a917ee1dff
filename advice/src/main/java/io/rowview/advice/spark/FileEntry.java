package io.rowview.advice.spark;

import io.rowview.advice.spark.hook.FileGate;

/** Leads a write task's files to the write path. */
public record FileEntry(RunningSpark spark) implements FileGate {
  @Override
  public void fileOpened(Object writer, Object[] arguments) {
    spark.writePath().fileOpened(writer, arguments);
  }

  @Override
  public Object partitionFileOpened(Object dataWriter, Object writer) {
    return spark.writePath().partitionFileOpened(dataWriter, writer);
  }

  @Override
  public Throwable firstErrorOfLoop(Object dataWriter, Throwable thrown) {
    return spark.writePath().firstErrorOfLoop(dataWriter, thrown);
  }

  @Override
  public Throwable firstErrorOfTask(Throwable thrown) {
    return spark.writePath().firstErrorOfTask(thrown);
  }
}
