package io.rowview.task;

import io.rowview.gate.Log;
import java.util.function.Consumer;
import org.apache.spark.sql.execution.datasources.WriteJobDescription;

/**
 * Notices write tasks, so that those which run stock report too. It also runs on builds that the
 * matrix refuses, so it only reads, and what it cannot read is left out of the report.
 */
public final class WriteObserver {
  private WriteObserver() {}

  /** Spark's own write task has begun; it may fail before it has a data writer. */
  public static void taskBegun(Object description, Object committer) {
    observe(description, committer, destination -> {});
  }

  /** Every file write makes a data writer: V2's and Delta's too. */
  public static void writerMade(Object dataWriter, Object description, Object committer) {
    observe(description, committer, destination -> destination.observe(dataWriter, committer));
  }

  private static void observe(Object description, Object committer, Consumer<Destination> then) {
    try {
      WriteTask.current()
          .map(task -> task.destination((WriteJobDescription) description, committer))
          .ifPresent(then);
    } catch (RuntimeException | LinkageError unknownBuild) {
      Log.warnOnce("observer", "reports will lack paths and counts: " + unknownBuild);
    }
  }
}
