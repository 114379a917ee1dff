package io.rowview.advice.spark;

import io.rowview.advice.spark.hook.FileGate;
import io.rowview.matrix.Feature;
import io.rowview.matrix.Patch;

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

  /** Encoders hold rows back, which is safe only within a loop that we know. */
  @Override
  public void v2TaskBegun() {
    spark.tasks().denyWithout(Feature.V2_WRITES, Patch.ofKind(Patch.Kind.ENCODER));
  }

  @Override
  public Throwable firstErrorOfTask(Throwable thrown) {
    return spark.writePath().firstErrorOfTask(thrown);
  }
}
