package io.rowview.engine.verify;

import io.rowview.engine.task.Task;

/** What rowview wrote is not what Spark's own code makes of the same input. */
public final class Mismatch {
  private Mismatch() {}

  public static IllegalStateException ofInput(String difference) {
    return of("the task's input", difference);
  }

  /**
   * With {@code ignoreCorruptFiles}, Spark answers a reader's runtime exception by skipping rows.
   */
  public static AssertionError whileReading(String difference) {
    return new AssertionError(ofInput(difference).getMessage());
  }

  /** A class of the JDK's, since the driver has to deserialize it and need not have ours. */
  public static IllegalStateException of(String file, String difference) {
    return new IllegalStateException(
        Task.MISMATCH
            + file
            + " differs from what Spark writes: "
            + difference
            + ". Nothing has been committed, and the task's next attempt runs stock.");
  }
}
