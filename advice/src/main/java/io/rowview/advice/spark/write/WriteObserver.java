package io.rowview.advice.spark.write;

import io.rowview.engine.write.TaskWrites;
import io.rowview.engine.write.Write;
import org.apache.spark.sql.execution.datasources.WriteJobDescription;

/** Notices write tasks, so that those which run stock report too. It only reads. */
public final class WriteObserver {
  private WriteObserver() {}

  public static void taskBegun(TaskWrites writes, Object description, Object committer) {
    writes.current().ifPresent(write -> destinationOf(write, description, committer));
  }

  public static void dataWriterMade(
      TaskWrites writes, Object dataWriter, Object description, Object committer) {
    writes
        .current()
        .ifPresent(
            write -> destinationOf(write, description, committer).observe(dataWriter, committer));
  }

  private static SparkDestination destinationOf(Write write, Object description, Object committer) {
    return (SparkDestination)
        write.destination(() -> new SparkDestination((WriteJobDescription) description, committer));
  }
}
