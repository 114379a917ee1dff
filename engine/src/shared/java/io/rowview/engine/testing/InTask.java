package io.rowview.engine.testing;

import io.rowview.engine.memory.Budget;
import io.rowview.engine.task.Task;
import io.rowview.engine.task.Tasks;
import io.rowview.engine.verify.Verification;
import io.rowview.engine.write.TaskWrites;
import io.rowview.engine.write.Write;
import io.rowview.runtime.Installation;
import io.rowview.runtime.Settings;
import java.util.Map;
import java.util.Properties;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext$;
import org.apache.spark.TaskContextImpl;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.memory.UnifiedMemoryManager;

/** Makes this thread a Spark task in which every patch is installed, until closed. */
public final class InTask implements AutoCloseable {
  private static final Tasks TASKS = new Tasks(new Installation(Settings.DEFAULT));
  private static final TaskWrites WRITES = new TaskWrites(TASKS, Verification::of);

  private final TaskContextImpl context;

  public InTask() {
    this(Map.of());
  }

  /** With these settings of a session. */
  public InTask(Map<String, String> session) {
    Properties properties = new Properties();
    properties.putAll(session);
    TaskMemoryManager memory =
        new TaskMemoryManager(new UnifiedMemoryManager(new SparkConf(false), 1L << 30, 0, 1), 0);
    context =
        new TaskContextImpl(
            0,
            0,
            0,
            0,
            0,
            1,
            memory,
            properties,
            null,
            TaskMetrics.empty(),
            1,
            scala.collection.immutable.Map$.MODULE$.empty());
    TaskContext$.MODULE$.setTaskContext(context);
  }

  public static void run(Runnable body) {
    try (InTask task = new InTask()) {
      body.run();
    }
  }

  @Override
  public void close() {
    context.markTaskCompleted(scala.Option.empty());
    TaskContext$.MODULE$.unset();
  }

  public static Tasks tasks() {
    return TASKS;
  }

  public static Task task() {
    return TASKS.current().orElseThrow();
  }

  public static Write write() {
    return WRITES.current().orElseThrow();
  }

  /** Takes all of the task's budget but this much. */
  public static void leaveOfBudget(long bytes) {
    Budget budget = task().budget();
    budget.part().tryHold(budget.limit() - bytes);
  }
}
