package io.rowview.verify;

/** What rowview wrote is not what Spark's own code makes of the same input. */
public final class Mismatch extends RuntimeException {
  Mismatch(String file, String difference) {
    super(
        "rowview verify: "
            + file
            + " differs from what Spark writes: "
            + difference
            + ". Nothing has been committed, and the task's next attempt runs stock.");
  }
}
