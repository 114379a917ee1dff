package io.rowview.engine.testing;

import io.rowview.engine.memory.Budget;
import io.rowview.engine.task.Task;
import io.rowview.engine.task.Tasks;
import io.rowview.engine.verify.Verification;
import io.rowview.engine.write.TaskWrites;
import io.rowview.engine.write.Write;
import io.rowview.report.TaskReport;
import io.rowview.runtime.Installation;
import io.rowview.runtime.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext$;
import org.apache.spark.TaskContextImpl;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.memory.UnifiedMemoryManager;

/** Makes this thread a Spark task in which every patch is installed, until closed. */
public final class InTask implements AutoCloseable {
  public static final Map<String, String> VERIFIED = Map.of("spark.rowview.verify", "1");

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

  /** Runs a task with these settings to its end, and returns the report that it leaves, if any. */
  public static Optional<TaskReport> reportOf(Map<String, String> session, Runnable body) {
    List<String> lines = new ArrayList<>();
    TASKS.reporting().subscribe(lines::add);
    try (InTask task = new InTask(session)) {
      body.run();
    } finally {
      TASKS.reporting().subscribe(null);
    }
    return lines.stream().findFirst().map(line -> TaskReport.parse(line).orElseThrow());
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
