package io.rowview.engine.testing;

import io.rowview.engine.memory.Budget;
import io.rowview.engine.task.WriteTask;
import io.rowview.engine.task.WriteTasks;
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
  private static final WriteTasks TASKS = new WriteTasks(new Installation(Settings.DEFAULT));

  public InTask() {
    this(Map.of());
  }

  /** With these settings of a session. */
  public InTask(Map<String, String> session) {
    Properties properties = new Properties();
    properties.putAll(session);
    TaskMemoryManager memory =
        new TaskMemoryManager(new UnifiedMemoryManager(new SparkConf(false), 1L << 30, 0, 1), 0);
    TaskContext$.MODULE$.setTaskContext(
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
            scala.collection.immutable.Map$.MODULE$.empty()));
  }

  public static void run(Runnable body) {
    try (InTask task = new InTask()) {
      body.run();
    }
  }

  @Override
  public void close() {
    TaskContext$.MODULE$.unset();
  }

  public static WriteTasks tasks() {
    return TASKS;
  }

  public static WriteTask task() {
    return TASKS.current().orElseThrow();
  }

  /** Takes all of the task's budget but this much. */
  public static void leaveOfBudget(long bytes) {
    Budget budget = task().budget();
    budget.part().tryHold(budget.limit() - bytes);
  }
}
