package io.rowview.engine.task;

import io.rowview.runtime.Log;

/** Reading for a report, which also happens on builds that the matrix refuses. */
public final class Observation {
  private Observation() {}

  /** What cannot be read on an unknown build is left out of the report. */
  public static void attempt(Runnable observer) {
    try {
      observer.run();
    } catch (RuntimeException | LinkageError unknownBuild) {
      Log.warnOnce("observer", "reports will lack paths and counts: " + unknownBuild);
    }
  }
}
