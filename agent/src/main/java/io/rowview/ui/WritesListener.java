package io.rowview.ui;

import io.rowview.event.NoAgentEvent;
import io.rowview.event.WriteTaskEvent;
import io.rowview.report.TaskReport;
import io.rowview.summary.OpenQueries;
import io.rowview.summary.StageWork;
import java.util.Objects;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.scheduler.SparkListenerApplicationStart;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.apache.spark.util.kvstore.KVStore;

/** Sums up each write for the tab, from events as they happen or as a log replays them. */
public final class WritesListener extends SparkListener {
  private final TabStore tab;
  private final OpenQueries queries;
  private boolean totalIsStale;
  private String application = "";

  private WritesListener(KVStore store, Consumer<StageWork> alsoTell) {
    tab = new TabStore(store);
    queries =
        new OpenQueries(
            task -> "",
            stage -> {
              tab.add(stage);
              totalIsStale = true;
              alsoTell.accept(stage);
            });
  }

  public static SparkListener into(KVStore store) {
    return into(store, stage -> {});
  }

  public static SparkListener into(KVStore store, Consumer<StageWork> alsoTell) {
    return new WritesListener(store, alsoTell);
  }

  @Override
  public void onStageSubmitted(SparkListenerStageSubmitted event) {
    Properties properties = Objects.requireNonNullElseGet(event.properties(), Properties::new);
    queries.stageSubmitted(
        application,
        event.stageInfo().stageId(),
        idOf(properties, "spark.sql.execution.id"),
        idOf(properties, "spark.sql.execution.root.id"));
  }

  private static long idOf(Properties properties, String name) {
    return NumberUtils.toLong(properties.getProperty(name), -1);
  }

  @Override
  public void onApplicationStart(SparkListenerApplicationStart event) {
    application = event.appId().getOrElse(() -> "");
  }

  @Override
  public void onOtherEvent(SparkListenerEvent event) {
    if (event instanceof WriteTaskEvent written) {
      TaskReport.parse(written.report).ifPresent(this::add);
    } else if (event instanceof NoAgentEvent absentee) {
      tab.addAbsentee(absentee.cause);
    } else if (event instanceof SparkListenerSQLExecutionEnd end) {
      queries.queryEnded(
          application, end.executionId(), !end.errorMessage().getOrElse(() -> "").isEmpty());
      showTotal();
    }
  }

  private void add(TaskReport task) {
    application = task.attempt().application();
    queries.add(task);
  }

  @Override
  public void onStageCompleted(SparkListenerStageCompleted event) {
    StageInfo stage = event.stageInfo();
    queries.stageCompleted(application, stage.stageId(), stage.failureReason().getOrElse(() -> ""));
    showTotal();
  }

  @Override
  public void onApplicationEnd(SparkListenerApplicationEnd event) {
    queries.finishAll();
    showTotal();
  }

  private void showTotal() {
    if (totalIsStale) {
      tab.showTotal();
      totalIsStale = false;
    }
  }
}
