package io.rowview.plugin;

import io.rowview.event.WriteTaskEvent;
import io.rowview.report.TaskReport;
import io.rowview.runtime.Log;
import io.rowview.summary.Writes;
import io.rowview.ui.Tab;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.scheduler.LiveListenerBus;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.StageInfo;
import org.jspecify.annotations.Nullable;

/**
 * Passes what executors report to the counters, the event log and the tab, and sums it up on
 * standard error: in a shell or a notebook, Spark's console appender drops INFO lines even where
 * the logger takes them.
 */
public final class DriverSide implements DriverPlugin {
  private final Writes writes = new Writes();
  private final Absentees absentees = new Absentees();
  private final Counters counters = new Counters();
  private volatile @Nullable LiveListenerBus events;

  @Override
  public Map<String, String> init(SparkContext spark, PluginContext context) {
    events = spark.listenerBus();
    Tab.attachTo(spark);
    spark.addSparkListener(
        new SparkListener() {
          @Override
          public void onStageCompleted(SparkListenerStageCompleted event) {
            StageInfo stage = event.stageInfo();
            warnOfAbsentees();
            writes
                .finish(stage.stageId(), stage.failureReason().isDefined())
                .ifPresent(write -> Log.print(write.line()));
          }
        });
    return Map.of();
  }

  @Override
  public void registerMetrics(String applicationId, PluginContext context) {
    counters.registerWith(context.metricRegistry());
  }

  /**
   * Messages are of the JDK's types, since Spark's RPC cannot see a jar from {@code --jars}: a
   * report's line, or the id of an executor without the agent and the cause.
   */
  @Override
  public @Nullable Object receive(Object message) {
    if (message instanceof String line) {
      TaskReport.parse(line).ifPresent(this::add);
      post(line);
    } else if (message instanceof String[] absentee) {
      absentees.add(absentee[0], absentee[1]);
    }
    return null;
  }

  private void add(TaskReport task) {
    writes.add(task);
    counters.add(task);
  }

  private void post(String line) {
    LiveListenerBus bus = events;
    if (bus != null) {
      WriteTaskEvent event = new WriteTaskEvent();
      event.report = line;
      bus.post(event);
    }
  }

  @Override
  public void shutdown() {
    warnOfAbsentees();
  }

  private void warnOfAbsentees() {
    absentees.takeWarnings().forEach(Log::warn);
  }
}
