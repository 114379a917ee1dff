package io.rowview.task;

import static io.rowview.gate.Settings.SESSION_PREFIX;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.rowview.column.Budget;
import io.rowview.gate.Installation;
import io.rowview.gate.Log;
import io.rowview.host.TaskSlots;
import io.rowview.matrix.Patch;
import io.rowview.report.TaskReport;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.execution.datasources.WriteJobDescription;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.TaskFailureListener;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** What rowview may do, and has done, in one Spark task. Writer threads share it. */
public final class WriteTask {
  /** The parts of a write that are timed. */
  public enum Stage {
    READ,
    GROUP,
    ENCODE
  }

  private static final Installation INSTALLATION = Installation.of(WriteTask.class);
  private static final Map<TaskContext, WriteTask> TASKS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final long started = System.nanoTime();
  private final Permit permit;
  private final Set<Patch> used = ConcurrentHashMap.newKeySet();
  private final Map<Patch, String> declined = new ConcurrentHashMap<>();
  private final Map<Class<?>, Object> states = new ConcurrentHashMap<>();
  private final Map<Stage, Long> nanos = new ConcurrentHashMap<>();
  private final AtomicLong encodedRows = new AtomicLong();
  private final AtomicLong encodedFiles = new AtomicLong();
  private final Budget budget = Budget.ofTask(TaskSlots.count());
  private final HeldRows heldRows = new HeldRows();
  private volatile boolean batches;
  private volatile String error = "";
  private volatile @Nullable Destination destination;

  private WriteTask(Permit permit) {
    this.permit = permit;
  }

  /** The task on this thread, which from now on counts as a write; nothing outside a task. */
  public static Optional<WriteTask> current() {
    TaskContext context = TaskContext.get();
    if (context == null) {
      return Optional.empty();
    }
    WriteTask known = TASKS.get(context);
    return Optional.of(known == null ? begin(context) : known);
  }

  /** The task on this thread, if it counts as a write already. */
  public static Optional<WriteTask> begun() {
    return Optional.ofNullable(TaskContext.get()).map(TASKS::get);
  }

  private static WriteTask begin(TaskContext context) {
    WriteTask task =
        new WriteTask(
            Permit.decide(
                INSTALLATION,
                sessionSettings(context),
                context.attemptNumber(),
                ThreadLocalRandom.current().nextDouble()));
    WriteTask earlier = TASKS.putIfAbsent(context, task);
    if (earlier != null) {
      return earlier;
    }
    TaskFailureListener failed = (unused, thrown) -> task.fail(thrown);
    TaskCompletionListener completed = task::finish;
    context.addTaskFailureListener(failed);
    context.addTaskCompletionListener(completed);
    return task;
  }

  /** Spark sends a SQL session's settings along as the task's local properties. */
  private static Map<String, String> sessionSettings(TaskContext context) {
    Map<String, String> settings = new TreeMap<>();
    SparkEnv env = SparkEnv.get();
    if (env != null) {
      for (Tuple2<String, String> setting : env.conf().getAllWithPrefix(SESSION_PREFIX)) {
        settings.put(SESSION_PREFIX + setting._1(), setting._2());
      }
    }
    Properties local = context.getLocalProperties();
    for (String name : local == null ? Set.<String>of() : local.stringPropertyNames()) {
      if (name.startsWith(SESSION_PREFIX)) {
        settings.put(name, context.getLocalProperty(name));
      }
    }
    return settings;
  }

  /** Whether a patch is installed, and switched on for this task. */
  public boolean allows(Patch patch) {
    return !permit.denials().containsKey(patch) && (patch != Patch.WRITERS || permit.writers() > 1);
  }

  /** The most files that this task may work on at once. */
  public int writers() {
    return allows(Patch.WRITERS) ? permit.writers() : 1;
  }

  /** Whether Spark's own code must also write this task's input, for comparison. */
  public boolean verifying() {
    return permit.verifying();
  }

  /** How many of the executor's tasks are verified at once, at this task's share. */
  public int verifiedAtOnce() {
    return (int) Math.ceil(permit.verifiedShare() * TaskSlots.count());
  }

  public Budget budget() {
    return budget;
  }

  public HeldRows heldRows() {
    return heldRows;
  }

  public void used(Patch patch) {
    used.add(patch);
  }

  public void declined(Patch patch, Reason reason, String detail) {
    declined.putIfAbsent(patch, reason.because(detail));
  }

  public void declined(Refusal refusal, Patch... patches) {
    for (Patch patch : patches) {
      if (allows(patch)) {
        declined(patch, refusal.reason(), refusal.detail());
      }
    }
  }

  /** Notes that the input came as column batches. */
  public void readBatches() {
    batches = true;
  }

  /** An encoder calls this as it closes a file. */
  public void encoded(long rows) {
    encodedRows.addAndGet(rows);
    encodedFiles.incrementAndGet();
  }

  public void spent(Stage stage, long elapsedNanos) {
    nanos.merge(stage, elapsedNanos, Long::sum);
  }

  /** An object that lives as long as the task: one per class. */
  public <T> T state(Class<T> type, Supplier<T> initial) {
    return type.cast(states.computeIfAbsent(type, unused -> initial.get()));
  }

  synchronized Destination destination(WriteJobDescription description, Object committer) {
    Destination known = destination;
    if (known == null) {
      known = new Destination(description, committer);
      destination = known;
    }
    return known;
  }

  /** Spark runs completion listeners before it hands a task's result, or its failure, back. */
  private void finish(TaskContext context) {
    // These may refer to the context, and so keep this task's entry and its buffers alive.
    states.clear();
    heldRows.clear();
    try {
      Reporting.publish(INSTALLATION, () -> report(context));
    } finally {
      destination = null;
    }
  }

  /** Spark calls this before it has the data writer abort, and so close its files. */
  private void fail(Throwable thrown) {
    Throwable first = heldRows.earlierFailure().map(HeldRows.Failure::cause).orElse(thrown);
    // Spark's own loop has thrown the earlier error already, and may have wrapped it.
    error = (first.equals(thrown.getCause()) ? thrown : first).getClass().getName();
  }

  TaskReport report(TaskContext context) {
    Destination known = destination;
    Optional<SparkEnv> env = Optional.ofNullable(SparkEnv.get());
    Map<String, Long> millis = new LinkedHashMap<>();
    millis.put("total", NANOSECONDS.toMillis(System.nanoTime() - started));
    for (Stage stage : Stage.values()) {
      millis.put(
          stage.name().toLowerCase(Locale.ROOT),
          NANOSECONDS.toMillis(nanos.getOrDefault(stage, 0L)));
    }
    return new TaskReport(
        Log.VERSION,
        Instant.now().toString(),
        new TaskReport.Attempt(
            env.map(spark -> spark.conf().get("spark.app.id", "")).orElse(""),
            env.map(SparkEnv::executorId).orElse(""),
            context.stageId(),
            context.stageAttemptNumber(),
            context.partitionId(),
            context.taskAttemptId(),
            context.attemptNumber()),
        error.isEmpty() ? TaskReport.SUCCEEDED : context.isInterrupted() ? "killed" : "failed",
        error,
        known == null
            ? new TaskReport.Output("", "", "", encodedRows.get(), encodedFiles.get(), 0)
            : known.output(encodedRows.get(), encodedFiles.get()),
        used.stream().sorted().map(Patch::id).toList(),
        reasons(known),
        batches,
        verifying(),
        millis);
  }

  private Map<String, String> reasons(@Nullable Destination known) {
    Map<String, String> reasons = new LinkedHashMap<>();
    for (Patch patch : Patch.values()) {
      String denial = permit.denials().get(patch);
      if (denial != null && (known == null || couldServe(patch, known))) {
        reasons.put(patch.id(), denial);
      } else if (denial == null && declined.containsKey(patch)) {
        reasons.put(patch.id(), declined.get(patch));
      }
    }
    return reasons;
  }

  /** That a patch is off is news only where it would have had work. */
  private boolean couldServe(Patch patch, Destination known) {
    return switch (patch) {
      case VIEWS -> true;
      case FILLS -> false;
      case PARQUET, ORC -> known.fileFormat().equals(patch.id());
      case GROUP -> known.isPartitioned();
      case WRITERS -> permit.writers() > 1;
    };
  }
}
