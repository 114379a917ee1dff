package io.rowview.advice.iceberg;

import io.rowview.advice.iceberg.file.DataFiles;
import io.rowview.advice.iceberg.v1_12.Iceberg112;
import io.rowview.advice.iceberg.v1_7.Iceberg17;
import io.rowview.advice.iceberg.v1_8.Iceberg18;
import io.rowview.advice.iceberg.version.IcebergGeneration;
import io.rowview.advice.spark.write.V2Table;
import io.rowview.engine.task.Task;
import io.rowview.engine.task.TaskLocal;
import io.rowview.engine.write.Write;
import io.rowview.matrix.Library;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Installation;
import java.util.Optional;
import java.util.function.Supplier;

/** One copy of Iceberg. */
final class IcebergFormat implements V2Table {
  private final Installation installation;
  private final TaskLocal<DataFiles> files;

  IcebergFormat(Installation installation, Supplier<Write> currentWrite) {
    this.installation = installation;
    this.files = new TaskLocal<>(task -> new DataFiles(currentWrite.get(), generation()));
  }

  /** The task must be the one on this thread, and allow the patch. */
  DataFiles filesOf(Task task) {
    return files.of(task);
  }

  @Override
  public Optional<Writer> writerOf(Task task) {
    return files.of(task).writer();
  }

  @Override
  public Patch patch() {
    return Patch.ICEBERG;
  }

  @Override
  public Optional<String> refusal() {
    return installation.refusal(Patch.ICEBERG);
  }

  @Override
  public boolean vouchesFor(String className) {
    return false;
  }

  /** Iceberg asks each file for its length as it goes, to decide when the next begins. */
  @Override
  public boolean takesWriterThreads() {
    return false;
  }

  private IcebergGeneration generation() {
    String generation = installation.generation(Library.ICEBERG).orElseThrow();
    return switch (generation) {
      case "v1_7" -> new Iceberg17();
      case "v1_8" -> new Iceberg18();
      case "v1_12" -> new Iceberg112();
      default -> throw new IllegalArgumentException("Iceberg has no generation " + generation);
    };
  }
}
