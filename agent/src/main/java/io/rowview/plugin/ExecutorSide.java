package io.rowview.plugin;

import io.rowview.agent.Agent;
import io.rowview.agent.OwnJar;
import io.rowview.agent.WritePathLoader;
import io.rowview.catalog.HookedLibrary;
import io.rowview.report.TaskReport;
import io.rowview.runtime.Log;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.jspecify.annotations.Nullable;

/** Makes sure that the executor has the agent, and passes its tasks' reports to the driver. */
public final class ExecutorSide implements ExecutorPlugin {
  private static final String ARGUMENTS = "spark.rowview.arguments";
  private static final String ATTACH = "spark.rowview.attach";
  private static final String REPORT_GATE = "io.rowview.advice.spark.hook.ReportGate";

  private @Nullable Object gate;

  /** Never throws: an exception from here would stop the executor. */
  @Override
  public void init(PluginContext context, Map<String, String> extraConf) {
    try {
      Optional<String> obstacle = startAgent(context.conf(), extraConf).or(() -> listen(context));
      if (obstacle.isPresent()) {
        context.send(new String[] {context.executorID(), obstacle.get()});
      }
    } catch (Exception | LinkageError failure) {
      Log.warn("the plugin cannot report to the driver: " + failure);
    }
  }

  /** Returns why there is no agent, if there is none. */
  private static Optional<String> startAgent(SparkConf conf, Map<String, String> fromDriver) {
    String arguments = conf.get(ARGUMENTS, "");
    String started = System.getProperty(Agent.STARTED);
    if (started != null) {
      if (!arguments.isBlank() && !arguments.equals(started)) {
        Log.warn(ARGUMENTS + " is ignored, since this JVM has the agent already");
      }
      return Optional.empty();
    }
    String attach = conf.get(ATTACH, "true").strip();
    if (!attach.equalsIgnoreCase("true")) {
      return Optional.of(
          "there is no -javaagent, and " + ATTACH + " is '" + attach + "' and not 'true'");
    }
    try {
      Optional.ofNullable(fromDriver.get(OwnJar.MATRIX))
          .map(Path::of)
          .filter(Files::exists)
          .ifPresent(Agent::useMatrix);
      Agent.start(arguments, ByteBuddyAgent.install());
      return Optional.empty();
    } catch (RuntimeException | LinkageError forbidden) {
      String why =
          "this JVM does not let the plugin attach the agent. Pass -javaagent:rowview.jar, or use"
              + " a full JDK with -XX:+EnableDynamicAgentLoading and without"
              + " -XX:+DisableAttachMechanism";
      Log.warn(why + ". Spark runs stock. (" + forbidden + ")");
      return Optional.of(why);
    }
  }

  private Optional<String> listen(PluginContext context) {
    gate = openGate().orElse(null);
    if (gate == null) {
      return Optional.of("the agent did not start; see the warning in the executor's stderr");
    }
    Counters counters = new Counters();
    // In local mode the driver's counters have these names.
    if (!context.executorID().equals("driver")) {
      counters.registerWith(context.metricRegistry());
    }
    subscribe(
        line ->
            TaskReport.parse(line)
                .filter(TaskReport::isSummedUp)
                .ifPresent(
                    task -> {
                      counters.add(task);
                      tell(context, line);
                    }));
    return Optional.empty();
  }

  /** The gate is the one that Spark sees, which under userClassPathFirst is not this class's. */
  private static Optional<Object> openGate() {
    ClassLoader loader = SparkEnv.class.getClassLoader();
    HookedLibrary spark = WritePathLoader.catalog().spark();
    try {
      // Loading a hooked class waits until the agent has made its plan.
      Class.forName(spark.hooks().get(0).className(), false, loader);
      return Optional.of(
          Class.forName(Agent.GATES, true, loader)
              .getMethod("to", Class.class)
              .invoke(null, Class.forName(REPORT_GATE, false, loader)));
    } catch (ReflectiveOperationException closed) {
      return Optional.empty();
    }
  }

  /** Waits for the answer, so that the driver has each report before it hears that a task ended. */
  private static void tell(PluginContext context, String line) {
    try {
      context.ask(line);
    } catch (InterruptedException killed) {
      Thread.currentThread().interrupt();
    } catch (Exception unreachable) {
      Log.warnOnce("driver", "the plugin cannot report to the driver: " + unreachable);
    }
  }

  private void subscribe(@Nullable Consumer<String> subscriber) {
    try {
      if (gate != null) {
        gate.getClass().getMethod("sendReportsTo", Consumer.class).invoke(gate, subscriber);
      }
    } catch (ReflectiveOperationException failure) {
      Log.warn("the plugin cannot hear from the agent: " + failure);
    }
  }

  @Override
  public void shutdown() {
    subscribe(null);
  }
}
