package io.rowview.engine.task;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Its owner's object for each running task, for code that a hook enters with nothing but a thread.
 */
public final class TaskLocal<T> {
  private final Map<Task, T> values = new ConcurrentHashMap<>();
  private final Function<Task, T> initial;

  public TaskLocal(Function<Task, T> initial) {
    this.initial = initial;
  }

  /** Once the task has ended, each call makes a new one. */
  public T of(Task task) {
    T value =
        values.computeIfAbsent(
            task,
            running ->
                running.runAtEnd(() -> values.remove(running)) ? initial.apply(running) : null);
    return value == null ? initial.apply(task) : value;
  }

  public Optional<T> ifAny(Task task) {
    return Optional.ofNullable(values.get(task));
  }
}
