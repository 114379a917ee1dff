package io.rowview.advice.spark.write;

import io.rowview.engine.task.TableFormat;
import io.rowview.engine.task.WriteTask;
import io.rowview.engine.task.WriteTasks;
import org.apache.spark.sql.execution.datasources.WriteJobDescription;

/** Notices write tasks, so that those which run stock report too. It only reads. */
public final class WriteObserver {
  private WriteObserver() {}

  public static void taskBegun(WriteTasks tasks, Object description, Object committer) {
    tasks.current().ifPresent(task -> destinationOf(task, description, committer));
  }

  public static void tableTaskBegun(WriteTasks tasks, Object table) {
    tasks.current().ifPresent(task -> task.writesTable((TableFormat) table));
  }

  public static void dataWriterMade(
      WriteTasks tasks, Object dataWriter, Object description, Object committer) {
    tasks
        .current()
        .ifPresent(
            task -> destinationOf(task, description, committer).observe(dataWriter, committer));
  }

  private static SparkDestination destinationOf(
      WriteTask task, Object description, Object committer) {
    return (SparkDestination)
        task.destination(() -> new SparkDestination((WriteJobDescription) description, committer));
  }
}
