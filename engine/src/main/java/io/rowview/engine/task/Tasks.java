package io.rowview.engine.task;

import io.rowview.report.Reporting;
import io.rowview.runtime.Installation;
import io.rowview.runtime.Settings;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.TaskFailureListener;
import scala.Tuple2;

/**
 * The tasks of one Spark that a patch may serve. Each is begun by the first hook that it reaches.
 */
public final class Tasks {
  private final Installation installation;
  private final Reporting reporting;
  private final Map<TaskContext, Task> tasks = Collections.synchronizedMap(new WeakHashMap<>());

  public Tasks(Installation installation) {
    this.installation = installation;
    this.reporting = new Reporting(installation.settings().report());
  }

  public Reporting reporting() {
    return reporting;
  }

  /** The task on this thread, which is begun if need be; nothing outside a task. */
  public Optional<Task> current() {
    return begun().or(() -> Optional.ofNullable(TaskContext.get()).map(this::begin));
  }

  /** The task on this thread, if it has been begun. */
  public Optional<Task> begun() {
    return Optional.ofNullable(TaskContext.get()).map(tasks::get);
  }

  private Task begin(TaskContext context) {
    Task task =
        new Task(
            TaskPolicy.decide(
                installation,
                sessionSettings(context),
                context.attemptNumber(),
                ThreadLocalRandom.current().nextDouble()));
    Task earlier = tasks.putIfAbsent(context, task);
    if (earlier != null) {
      return earlier;
    }
    TaskFailureListener failed = (unused, thrown) -> task.fail(thrown);
    TaskCompletionListener completed = ended -> task.finish(ended, reporting);
    context.addTaskFailureListener(failed);
    context.addTaskCompletionListener(completed);
    return task;
  }

  /** Spark sends a SQL session's settings along as the task's local properties. */
  private static Map<String, String> sessionSettings(TaskContext context) {
    Map<String, String> settings = new TreeMap<>();
    SparkEnv env = SparkEnv.get();
    if (env != null) {
      for (Tuple2<String, String> setting : env.conf().getAllWithPrefix(Settings.SESSION_PREFIX)) {
        settings.put(Settings.SESSION_PREFIX + setting._1(), setting._2());
      }
    }
    Properties local = context.getLocalProperties();
    for (String name : local == null ? Set.<String>of() : local.stringPropertyNames()) {
      if (name.startsWith(Settings.SESSION_PREFIX)) {
        settings.put(name, context.getLocalProperty(name));
      }
    }
    return settings;
  }
}
