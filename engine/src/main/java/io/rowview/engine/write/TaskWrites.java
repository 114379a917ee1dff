package io.rowview.engine.write;

import io.rowview.engine.task.Task;
import io.rowview.engine.task.TaskLocal;
import io.rowview.engine.task.Tasks;
import java.util.Optional;
import java.util.function.BiFunction;

/** The writes of one Spark's tasks. */
public final class TaskWrites {
  private final Tasks tasks;
  private final TaskLocal<Write> writes;

  public TaskWrites(Tasks tasks, BiFunction<Task, OpenFiles, WriteDecorators> decorators) {
    this.tasks = tasks;
    this.writes =
        new TaskLocal<>(
            task -> {
              OpenFiles files = new OpenFiles();
              Write write = new Write(task, files, decorators.apply(task, files));
              task.produces(write);
              return write;
            });
  }

  /** The write of the task on this thread, which from now on has one; nothing outside a task. */
  public Optional<Write> current() {
    return tasks.current().map(this::of);
  }

  public Write of(Task task) {
    return writes.of(task);
  }

  /** The same, if the task counts as a write already. */
  public Optional<Write> begun() {
    return tasks.begun().flatMap(writes::ifAny);
  }
}
