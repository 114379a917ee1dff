package io.rowview.advice.iceberg;

import io.rowview.engine.task.TableFormat;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Installation;
import java.util.Optional;

/** One copy of Iceberg. */
final class IcebergFormat implements TableFormat {
  private final Installation installation;

  IcebergFormat(Installation installation) {
    this.installation = installation;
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
}
