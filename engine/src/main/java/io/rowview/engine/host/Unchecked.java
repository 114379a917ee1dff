package io.rowview.engine.host;

import org.apache.spark.unsafe.Platform;

/** Spark is written in Scala, where any method may throw any exception. */
public final class Unchecked {
  private Unchecked() {}

  /** Throws a checked exception unwrapped, so that callers see stock's errors. */
  public static RuntimeException rethrow(Throwable thrown) {
    Platform.throwException(thrown);
    return new IllegalStateException(thrown);
  }
}
