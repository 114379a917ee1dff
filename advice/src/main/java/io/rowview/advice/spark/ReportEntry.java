package io.rowview.advice.spark;

import io.rowview.advice.spark.hook.ReportGate;
import io.rowview.advice.spark.write.WriteObserver;
import io.rowview.engine.task.Observation;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Notices write tasks. It also runs on builds that the matrix refuses. */
public record ReportEntry(RunningSpark spark) implements ReportGate {
  @Override
  public void taskStarted(Object context) {
    Observation.attempt(() -> spark.tasks().noteStart(context));
  }

  @Override
  public void taskBegun(Object description, Object committer) {
    Observation.attempt(() -> WriteObserver.taskBegun(spark.writes(), description, committer));
  }

  @Override
  public void dataWriterMade(Object dataWriter, Object description, Object committer) {
    Observation.attempt(
        () -> WriteObserver.dataWriterMade(spark.writes(), dataWriter, description, committer));
    Observation.attempt(() -> spark.formats().noteRefusal(spark.tasks(), description));
  }

  @Override
  public void sendReportsTo(@Nullable Consumer<String> subscriber) {
    spark.tasks().reporting().subscribe(subscriber);
  }
}
