package io.rowview.engine.task;

import io.rowview.matrix.Patch;
import java.util.Optional;

/** One copy of a table format's library, which runs a write task in Spark's place. */
public interface TableFormat {
  Patch patch();

  /** Why the matrix refuses the patch on this copy. */
  Optional<String> refusal();

  /**
   * Whether this is its own subclass of one of Spark's, which changes nothing that the patches
   * depend on.
   */
  boolean vouchesFor(String className);

  /** Whether its files may be written on other threads than the task's. */
  boolean takesWriterThreads();
}
