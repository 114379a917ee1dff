package io.rowview.engine.task;

import io.rowview.engine.host.TaskSlots;
import io.rowview.engine.memory.Budget;
import io.rowview.matrix.Feature;
import io.rowview.matrix.Patch;
import io.rowview.report.Reporting;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** What rowview may do, and has done, in one Spark task. The task's threads share it. */
public final class Task {
  /** Begins the message of an error that {@code verify} raises. Its class is one of the JDK's. */
  public static final String MISMATCH = "rowview verify: ";

  private final Budget budget = Budget.ofTask(TaskSlots.count());
  private final TaskCounters counters = new TaskCounters();
  private final Set<Patch> used = ConcurrentHashMap.newKeySet();
  private final Map<Patch, String> declined = new ConcurrentHashMap<>();
  private final List<Runnable> atEnd = new ArrayList<>();
  private final TaskStart start;
  private final AtomicLong controlNanos;
  private final long warmNanos;
  private volatile TaskPolicy policy;
  private volatile @Nullable TaskOutput output;
  private volatile String error = "";
  private volatile boolean mismatch;
  private boolean ended;

  /** The counter holds the CPU time of this executor's controls that ran the same code. */
  Task(TaskPolicy policy, TaskStart start, AtomicLong controlNanos) {
    this.start = start;
    this.controlNanos = controlNanos;
    this.warmNanos = controlNanos.get();
    this.policy = policy;
  }

  public TaskPolicy policy() {
    return policy;
  }

  public Budget budget() {
    return budget;
  }

  public TaskCounters counters() {
    return counters;
  }

  /** Whether a patch is installed, and switched on for this task. */
  public boolean allows(Patch patch) {
    return policy.allows(patch);
  }

  /** A hook begins a task to learn its settings, even if those then leave the task alone. */
  public boolean isServed() {
    return output != null || allows(Patch.PARSE) || allows(Patch.SHUFFLE);
  }

  public void isRunBy(TableFormat table) {
    policy = policy.under(table);
  }

  public synchronized void produces(TaskOutput itsOutput) {
    output = ended ? null : itsOutput;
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

  /** Declines the patch if there is a refusal. */
  public boolean accepts(Patch patch, Optional<Refusal> refusal) {
    refusal.ifPresent(why -> declined(why, patch));
    return refusal.isEmpty();
  }

  /** Is asked where a feature would be used. If its code is unknown, the report says so. */
  public boolean mayUse(Feature feature) {
    return accepts(feature.patch(), policy.installation().refusalOf(feature));
  }

  void deny(Set<Patch> patches, Refusal why) {
    policy = policy.denying(patches, why);
  }

  /** Declines a patch for the reason for which another, that it needs, may not run. */
  public void declinedWithout(Patch needed, Patch patch) {
    String why = policy.denials().get(needed);
    if (why != null) {
      declined.putIfAbsent(patch, why + ", for " + needed.id());
    }
  }

  /** Returns false if the task has ended already. */
  synchronized boolean runAtEnd(Runnable step) {
    return !ended && atEnd.add(step);
  }

  /** Spark calls this before it has a data writer abort, and so close its files. */
  void fail(Throwable thrown) {
    TaskOutput known = output;
    Throwable first = known == null ? thrown : known.firstError(thrown);
    // Spark's own loop has thrown the earlier error already, and may have wrapped it.
    error = (first.equals(thrown.getCause()) ? thrown : first).getClass().getName();
    mismatch =
        Stream.of(thrown, first)
            .flatMap(each -> ExceptionUtils.getThrowableList(each).stream())
            .anyMatch(cause -> String.valueOf(cause.getMessage()).startsWith(MISMATCH));
  }

  /** Spark runs completion listeners before it hands a task's result, or its failure, back. */
  void finish(TaskContext context, Reporting reporting) {
    TaskOutput known = output;
    // These may refer to the context, and so keep this task's entry and its buffers alive.
    output = null;
    synchronized (this) {
      ended = true;
    }
    atEnd.forEach(Runnable::run);
    atEnd.clear();
    // A control cannot know whether a patch would have served it.
    if (known != null || !used.isEmpty() || mismatch || policy.arm() != TaskPolicy.Arm.NONE) {
      long cpuNanos = start.cpuNanosSince() + counters.otherThreadsNanos();
      if (policy.arm() == TaskPolicy.Arm.CONTROL) {
        controlNanos.addAndGet(cpuNanos);
      }
      TaskOutput reported = known == null ? TaskOutput.NONE : known;
      reporting.publish(
          () ->
              new TaskReporter(
                      policy, counters, used, declined, reported, error, mismatch, cpuNanos,
                      warmNanos)
                  .report(context));
    }
    policy = policy.withoutTable();
  }
}
