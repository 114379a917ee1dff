package io.rowview.engine.task;

import io.rowview.engine.memory.RecentlyUsed;
import io.rowview.matrix.Feature;
import io.rowview.matrix.Patch;
import io.rowview.report.Reporting;
import io.rowview.runtime.Installation;
import io.rowview.runtime.Settings;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.TaskFailureListener;
import scala.Tuple2;

/**
 * The tasks of one Spark that a patch may serve. Each is begun by the first hook that it reaches.
 */
public final class Tasks {
  static final String STREAM_ID = "sql.streaming.queryId";

  private static final int MOST_STAGES = 1000;

  private final Installation installation;
  private final Reporting reporting;
  private final Map<TaskContext, Task> tasks = Collections.synchronizedMap(new WeakHashMap<>());

  private final Map<TaskContext, TaskStart> starts =
      Collections.synchronizedMap(new WeakHashMap<>());
  private final RecentlyUsed<String, AtomicLong> controlNanos = new RecentlyUsed<>();

  public Tasks(Installation installation) {
    this.installation = installation;
    this.reporting = new Reporting(installation.settings().report());
  }

  public Reporting reporting() {
    return reporting;
  }

  /** Spark is about to run a task on this thread. Much of it may pass before a hook begins it. */
  public void noteStart(Object context) {
    starts.put((TaskContext) context, TaskStart.now());
  }

  /** The task on this thread, which is begun if need be; nothing outside a task. */
  public Optional<Task> current() {
    return begun().or(() -> Optional.ofNullable(TaskContext.get()).map(this::begin));
  }

  /** The task on this thread, if it has been begun. */
  public Optional<Task> begun() {
    return Optional.ofNullable(TaskContext.get()).map(tasks::get);
  }

  /** If the feature's code is unknown, the task on this thread runs none of these patches. */
  public void denyWithout(Feature feature, Set<Patch> patches) {
    installation
        .refusalOf(feature)
        .ifPresent(why -> current().ifPresent(task -> task.deny(patches, why)));
  }

  private Task begin(TaskContext context) {
    TaskPolicy policy =
        TaskPolicy.decide(
            installation,
            sessionSettings(context),
            context.attemptNumber(),
            ThreadLocalRandom.current().nextDouble());

    Task task =
        new Task(
            policy,
            Objects.requireNonNullElseGet(starts.get(context), TaskStart::now),
            controlNanosBeside(context));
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

  /** The batches of a stream run the same code, each in stages of its own. */
  private AtomicLong controlNanosBeside(TaskContext context) {
    String code = propertiesOf(context).getProperty(STREAM_ID, "stage " + context.stageId());
    return controlNanos.get(code, unused -> new AtomicLong(), MOST_STAGES);
  }

  static Properties propertiesOf(TaskContext context) {
    return Objects.requireNonNullElseGet(context.getLocalProperties(), Properties::new);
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
    for (String name : propertiesOf(context).stringPropertyNames()) {
      if (name.startsWith(Settings.SESSION_PREFIX)) {
        settings.put(name, context.getLocalProperty(name));
      }
    }
    return settings;
  }
}
