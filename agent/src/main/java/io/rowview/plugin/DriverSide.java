package io.rowview.plugin;

import com.codahale.metrics.Counter;
import io.rowview.agent.OwnJar;
import io.rowview.event.NoAgentEvent;
import io.rowview.event.WriteTaskEvent;
import io.rowview.report.TaskReport;
import io.rowview.runtime.Log;
import io.rowview.summary.Sentences;
import io.rowview.summary.StageWork;
import io.rowview.ui.Tab;
import io.rowview.ui.WritesListener;
import java.util.Map;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.scheduler.LiveListenerBus;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.jspecify.annotations.Nullable;

/** Passes what executors report to the counters, the event log, the tab and the driver's log. */
public final class DriverSide implements DriverPlugin {
  /** Under {@code userClassPathFirst}, our class loader would get a Log4j context of its own. */
  private static final Logger LOG =
      LogManager.getContext(SparkContext.class.getClassLoader(), false).getLogger("io.rowview");

  private final Absentees absentees = new Absentees();
  private final Counters counters = new Counters();
  private final Counter executorsWithoutAgent = new Counter();
  private volatile @Nullable LiveListenerBus events;

  @Override
  public Map<String, String> init(SparkContext spark, PluginContext context) {
    events = spark.listenerBus();
    Tab.attachTo(spark);
    spark.addSparkListener(WritesListener.into(spark.statusStore().store(), DriverSide::log));
    spark.addSparkListener(
        new SparkListener() {
          @Override
          public void onStageCompleted(SparkListenerStageCompleted event) {
            warnOfAbsentees();
          }
        });
    // An executor's copy of a jar from --jars lies in its working folder, with no matrix beside it.
    return OwnJar.storedMatrix()
        .map(file -> Map.of(OwnJar.MATRIX, file.toString()))
        .orElse(Map.of());
  }

  private static void log(StageWork stage) {
    if (stage.isWrite() && LOG.isInfoEnabled()) {
      LOG.info("{}", Log.printable(Sentences.forLog(stage)));
    }
  }

  @Override
  public void registerMetrics(String applicationId, PluginContext context) {
    counters.registerWith(context.metricRegistry());
    context.metricRegistry().register("executorsWithoutAgent", executorsWithoutAgent);
  }

  /**
   * Messages are of the JDK's types, since Spark's RPC cannot see a jar from {@code --jars}: a
   * report's line, or the id of an executor without the agent and the cause.
   */
  @Override
  public @Nullable Object receive(Object message) {
    if (message instanceof String line) {
      TaskReport.parse(line).ifPresent(this::add);
      WriteTaskEvent event = new WriteTaskEvent();
      event.report = line;
      post(event);
    } else if (message instanceof String[] absentee) {
      absentees.add(absentee[0], absentee[1]);
      executorsWithoutAgent.inc();
      NoAgentEvent event = new NoAgentEvent();
      event.executor = absentee[0];
      event.cause = absentee[1];
      post(event);
    }
    return null;
  }

  private void add(TaskReport task) {
    counters.add(task);
    if (!task.version().equals(Log.VERSION)) {
      Log.warnOnce("version " + task.version(), "some executors have rowview " + task.version());
    }
  }

  private void post(SparkListenerEvent event) {
    LiveListenerBus bus = events;
    if (bus != null) {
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
