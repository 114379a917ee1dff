package io.rowview.advice.spark.hook;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How a write task comes to be reported, on whatever build of Spark. */
public interface ReportGate {
  /** Spark is about to run any task on this thread. */
  void taskStarted(Object context);

  /** Spark's own write task has begun. It may fail before it has a data writer. */
  void taskBegun(Object description, Object committer);

  /** Every file write makes a data writer: V2's and Delta's too. */
  void dataWriterMade(Object dataWriter, Object description, Object committer);

  /** For the Spark plugin, which may have its own copy of every other class of ours. */
  void sendReportsTo(@Nullable Consumer<String> subscriber);
}
