package io.rowview.plugin;

import io.rowview.report.TaskReport;
import io.rowview.runtime.Log;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.StageInfo;
import org.jspecify.annotations.Nullable;

/**
 * Sums up what executors report, on standard error: in a shell or a notebook, Spark's console
 * appender drops INFO lines even where the logger takes them.
 */
public final class DriverSide implements DriverPlugin {
  private final Writes writes = new Writes();
  private final Absentees absentees = new Absentees();
  private final Counters counters = new Counters();

  @Override
  public Map<String, String> init(SparkContext spark, PluginContext context) {
    spark.addSparkListener(
        new SparkListener() {
          @Override
          public void onStageCompleted(SparkListenerStageCompleted event) {
            StageInfo stage = event.stageInfo();
            warnOfAbsentees();
            writes.finish(stage.stageId(), stage.failureReason().isDefined()).ifPresent(Log::print);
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
    } else if (message instanceof String[] absentee) {
      absentees.add(absentee[0], absentee[1]);
    }
    return null;
  }

  private void add(TaskReport task) {
    writes.add(task);
    counters.add(task);
  }

  @Override
  public void shutdown() {
    warnOfAbsentees();
  }

  private void warnOfAbsentees() {
    absentees.takeWarnings().forEach(Log::warn);
  }
}
