package io.rowview.engine.task;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.rowview.engine.host.TaskSlots;
import io.rowview.engine.memory.Budget;
import io.rowview.matrix.Patch;
import io.rowview.report.CpuClock;
import io.rowview.report.Reporting;
import io.rowview.report.SavingModel;
import io.rowview.report.TaskReport;
import io.rowview.report.WriteShape;
import io.rowview.runtime.Installation;
import io.rowview.runtime.Log;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.executor.TaskMetrics;
import org.jspecify.annotations.Nullable;

/** What rowview may do, and has done, in one Spark task. Writer threads share it. */
public final class WriteTask {
  /** The parts of a write that are timed. */
  public enum Phase {
    READ,
    GROUP,
    ENCODE
  }

  private final Installation installation;
  private final Reporting reporting;

  private final long started = System.nanoTime();
  private final AtomicLong cpuNanos = new AtomicLong(-CpuClock.nanos());
  private final TaskPolicy policy;
  private final Set<Patch> used = ConcurrentHashMap.newKeySet();
  private final Map<Patch, String> declined = new ConcurrentHashMap<>();
  private final Map<Class<?>, Object> states = new ConcurrentHashMap<>();
  private final Map<Phase, Long> nanos = new ConcurrentHashMap<>();
  private final Fallbacks fallbacks = new Fallbacks();
  private final Fallbacks valueFallbacks = new Fallbacks();
  private final AtomicLong encodedRows = new AtomicLong();
  private final AtomicLong encodedFiles = new AtomicLong();
  private final Budget budget = Budget.ofTask(TaskSlots.count());
  private final OpenFiles openFiles = new OpenFiles();
  private volatile boolean batches;
  private volatile boolean columnsOfRows;
  private volatile String error = "";
  private volatile @Nullable Destination destination;
  private volatile @Nullable TableFormat table;

  WriteTask(Installation installation, Reporting reporting, TaskPolicy policy) {
    this.reporting = reporting;
    this.installation = installation;
    this.policy = policy;
  }

  /** Whether a patch is installed, and switched on for this task. */
  public boolean allows(Patch patch) {
    return denialOf(patch).isEmpty()
        && !installation.isAbsent(patch)
        && (patch != Patch.WRITERS || policy.writers() > 1);
  }

  /** Whether this class of Iceberg's is from a build that the matrix vouches for. */
  public boolean knowsIcebergOf(Class<?> type) {
    return installation.knowsCodeOf(Patch.ICEBERG, type);
  }

  /** Notes that a table format runs this task. */
  public void writesTable(TableFormat format) {
    table = format;
  }

  /** The table format that runs this task, if its patch may run. */
  public Optional<TableFormat> table() {
    return Optional.ofNullable(table).filter(format -> allows(format.patch()));
  }

  /** Whether a table format runs this task without its patch. */
  public boolean writesStockTable() {
    return table != null && table().isEmpty();
  }

  /**
   * Whether the class is the expected one, or a subclass that the task's table format vouches for.
   */
  public boolean takesFor(Class<?> expected, String className) {
    return expected.getName().equals(className)
        || table().filter(format -> format.vouchesFor(className)).isPresent();
  }

  /** The most files that this task may work on at once. */
  public int writers() {
    return allows(Patch.WRITERS) && table().map(TableFormat::takesWriterThreads).orElse(true)
        ? policy.writers()
        : 1;
  }

  /** Whether Spark's own code must also write this task's input, for comparison. */
  public boolean verifying() {
    return policy.verifying();
  }

  /** How many of the executor's tasks are verified at once, at this task's share. */
  public int verifiedAtOnce() {
    return (int) Math.ceil(policy.verifiedShare() * TaskSlots.count());
  }

  public Budget budget() {
    return budget;
  }

  public OpenFiles openFiles() {
    return openFiles;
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

  /** Declines a patch for the reason for which another, that it needs, may not run. */
  public void declinedWithout(Patch needed, Patch patch) {
    denialOf(needed).ifPresent(why -> declined.putIfAbsent(patch, why + ", for " + needed.id()));
  }

  /** Declines all that needs the rows to go past Spark's own loop. */
  public void declinedRouting(Refusal refusal) {
    declined(refusal, Patch.VIEWS, Patch.WRITERS);
    table().ifPresent(format -> declined(refusal, format.patch()));
  }

  /** Counts rows that a patch has left to Spark's code, while it did the others. */
  public void fellBack(Patch patch, long count) {
    fallbacksOf(patch).accept(count);
  }

  /** {@link #fellBack}, for code that knows no task. Any thread may call it. */
  public LongConsumer fallbacksOf(Patch patch) {
    return fallbacks.of(patch);
  }

  /** Counts single values that a patch has left to Spark's code, in rows that it did itself. */
  public LongConsumer valueFallbacksOf(Patch patch) {
    return valueFallbacks.of(patch);
  }

  /** The counts above 0, by the patch's id. */
  public Map<String, Long> fallbacks() {
    return fallbacks.counts();
  }

  public Map<String, Long> valueFallbacks() {
    return valueFallbacks.counts();
  }

  /** Notes that the input came as column batches. */
  public void readBatches() {
    batches = !columnsOfRows;
  }

  /** Notes that the input came as rows, though the writer will see columns. */
  public void makesColumnsOfRows() {
    columnsOfRows = true;
  }

  /** An encoder calls this as it closes a file. */
  public void encoded(long rows) {
    encodedRows.addAndGet(rows);
    encodedFiles.incrementAndGet();
  }

  public void spent(Phase phase, long elapsedNanos) {
    nanos.merge(phase, elapsedNanos, Long::sum);
  }

  public void spentOnAnotherThread(long threadCpuNanos) {
    cpuNanos.addAndGet(threadCpuNanos);
  }

  /** An object that lives as long as the task: one per class. */
  public <T> T state(Class<T> type, Supplier<T> initial) {
    return type.cast(states.computeIfAbsent(type, unused -> initial.get()));
  }

  public <T> Optional<T> stateIfAny(Class<T> type) {
    return Optional.ofNullable(type.cast(states.get(type)));
  }

  /** The first destination that is offered stays the task's. */
  public synchronized Destination destination(Supplier<Destination> initial) {
    Destination known = destination;
    if (known == null) {
      known = initial.get();
      destination = known;
    }
    return known;
  }

  public Optional<Destination> knownDestination() {
    return Optional.ofNullable(destination);
  }

  /** Spark runs completion listeners before it hands a task's result, or its failure, back. */
  void finish(TaskContext context) {
    // These may refer to the context, and so keep this task's entry and its buffers alive.
    states.clear();
    openFiles.clear();
    try {
      reporting.publish(() -> report(context));
    } finally {
      destination = null;
      table = null;
    }
  }

  /** Spark calls this before it has the data writer abort, and so close its files. */
  void fail(Throwable thrown) {
    Throwable first = openFiles.earlierFailure().map(OpenFiles.Failure::cause).orElse(thrown);
    // Spark's own loop has thrown the earlier error already, and may have wrapped it.
    error = (first.equals(thrown.getCause()) ? thrown : first).getClass().getName();
  }

  private TaskReport report(TaskContext context) {
    Destination known = destination;
    Optional<SparkEnv> env = Optional.ofNullable(SparkEnv.get());
    Map<String, Long> millis = new LinkedHashMap<>();
    millis.put("total", NANOSECONDS.toMillis(System.nanoTime() - started));
    for (Phase phase : Phase.values()) {
      millis.put(
          phase.name().toLowerCase(Locale.ROOT),
          NANOSECONDS.toMillis(nanos.getOrDefault(phase, 0L)));
    }
    TaskReport.Output output =
        known == null
            ? new TaskReport.Output("", "", "", encodedRows.get(), encodedFiles.get(), 0)
            : known.output(encodedRows.get(), encodedFiles.get());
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
        output,
        used.stream().sorted().map(Patch::id).toList(),
        reasons(known),
        batches,
        verifying(),
        millis,
        effect(context.taskMetrics(), known, output));
  }

  /** A verified task does stock's work as well, and so saves nothing. */
  private TaskReport.Effect effect(
      TaskMetrics metrics, @Nullable Destination known, TaskReport.Output output) {
    long cpu = Math.max(0, cpuNanos.get() + CpuClock.nanos());
    double saved = 0;
    if (known != null && error.isEmpty() && !verifying()) {
      // A task does not know the format of its input. Rows from files are taken to be parsed text.
      WriteShape.Input input =
          new WriteShape.Input(
              batches || used.contains(Patch.SCAN) ? 0 : metrics.inputMetrics().bytesRead(),
              metrics.shuffleReadMetrics().recordsRead());
      WriteShape shape =
          new WriteShape(
              input, output.rows(), known.valuesPerRow(), output.bytes(), output.files(), used);
      saved = SavingModel.SHIPPED.savedWithRowview(shape, (double) cpu);
    }
    return new TaskReport.Effect(
        Math.max(0, output.rows() - encodedRows.get()),
        fallbacks(),
        valueFallbacks(),
        NANOSECONDS.toMillis(cpu),
        NANOSECONDS.toMillis((long) saved));
  }

  private Map<String, String> reasons(@Nullable Destination known) {
    Map<String, String> reasons = new LinkedHashMap<>();
    for (Patch patch : Patch.values()) {
      Optional<String> denial = denialOf(patch);
      Optional<String> reason =
          denial.isPresent()
              ? denial.filter(unused -> !installation.isAbsent(patch) && couldServe(patch, known))
              : Optional.ofNullable(declined.get(patch)).or(() -> denialByTable(patch, known));
      reason.ifPresent(why -> reasons.put(patch.id(), why));
    }
    return reasons;
  }

  private Optional<String> denialOf(Patch patch) {
    TableFormat format = table;
    return Optional.ofNullable(policy.denials().get(patch))
        .or(
            () ->
                format != null && format.patch() == patch
                    ? format.refusal().map(Reason.UNKNOWN_BUILD::because)
                    : Optional.empty());
  }

  /** Without the table's own patch, these patches stay out of its task. */
  private Optional<String> denialByTable(Patch patch, @Nullable Destination known) {
    return Optional.ofNullable(table)
        .filter(unused -> Set.of(Patch.VIEWS, Patch.GROUP, Patch.WRITERS).contains(patch))
        .filter(unused -> !used.contains(patch) && couldServe(patch, known))
        .flatMap(
            format -> denialOf(format.patch()).map(why -> why + ", for " + format.patch().id()));
  }

  /** That a patch is off is news only where it would have had work. */
  private boolean couldServe(Patch patch, @Nullable Destination known) {
    if (patch.isForATableFormat()) {
      return table != null && table.patch() == patch;
    }
    return known == null
        || switch (patch) {
          case VIEWS -> true;
          case FILLS, SCAN -> false;
          case GROUP -> known.isPartitioned();
          case WRITERS -> policy.writers() > 1;
          default -> known.fileFormat().equals(patch.id());
        };
  }
}
