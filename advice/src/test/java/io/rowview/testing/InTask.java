package io.rowview.testing;

import io.rowview.column.Budget;
import io.rowview.task.WriteTask;
import org.apache.spark.TaskContext$;

/** Makes this thread a Spark task in which every patch is installed, until closed. */
public final class InTask implements AutoCloseable {
  public InTask() {
    TaskContext$.MODULE$.setTaskContext(TaskContext$.MODULE$.empty());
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

  /** Takes all of the task's budget but this much. */
  public static void leaveOfBudget(long bytes) {
    Budget budget = WriteTask.current().orElseThrow().budget();
    budget.part().tryHold(budget.limit() - bytes);
  }
}
