package io.rowview.task;

import io.rowview.matrix.Patch;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;

/** What rowview may do, and has done, in one Spark task. Writer threads share it. */
public final class WriteTask {
  /** The parts of a write that are timed. */
  public enum Stage {
    READ,
    GROUP,
    ENCODE
  }

  private static final Map<TaskContext, WriteTask> TASKS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Set<Patch> used = ConcurrentHashMap.newKeySet();
  private final Map<Patch, String> declined = new ConcurrentHashMap<>();
  private final Map<Class<?>, Object> states = new ConcurrentHashMap<>();
  private final Map<Stage, Long> nanos = new ConcurrentHashMap<>();
  private final AtomicLong encodedRows = new AtomicLong();
  private volatile boolean batches;

  /** The task on this thread, which from now on counts as a write; nothing outside a task. */
  public static Optional<WriteTask> current() {
    return Optional.ofNullable(TaskContext.get())
        .map(context -> TASKS.computeIfAbsent(context, unused -> new WriteTask()));
  }

  /** Whether a patch is installed, and switched on for this task. */
  public boolean allows(Patch patch) {
    return patch != Patch.WRITERS || writers() > 1;
  }

  /** The most files that this task may work on at once. */
  public int writers() {
    return Integer.getInteger("spark.rowview.writers", 1);
  }

  public void used(Patch patch) {
    used.add(patch);
  }

  public void declined(Patch patch, Reason reason, String detail) {
    declined.putIfAbsent(patch, reason.code() + ": " + detail);
  }

  /** Notes that the input came as column batches. */
  public void readBatches() {
    batches = true;
  }

  public boolean didReadBatches() {
    return batches;
  }

  /** An encoder calls this as it closes a file. */
  public void encoded(long rows) {
    encodedRows.addAndGet(rows);
  }

  public void spent(Stage stage, long elapsedNanos) {
    nanos.merge(stage, elapsedNanos, Long::sum);
  }

  /** An object that lives as long as the task: one per class. */
  public <T> T state(Class<T> type, Supplier<T> initial) {
    return type.cast(states.computeIfAbsent(type, unused -> initial.get()));
  }
}
