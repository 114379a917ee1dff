package io.rowview.advice.parse;

import io.rowview.engine.task.Task;
import io.rowview.engine.task.TaskLocal;
import io.rowview.matrix.Patch;
import io.rowview.runtime.Reason;
import org.apache.spark.rdd.InputFileBlockHolder;

/**
 * Setting up for a file costs about what parsing 4 KiB of it saves. That shows only in a task that
 * reads many smaller files.
 */
final class TinyFiles {
  private static final int BYTES_WORTH_PARSING = 4 << 10;
  private static final int MOST_IN_A_TASK = 16;
  private static final TaskLocal<TinyFiles> OF_TASK = new TaskLocal<>(unused -> new TinyFiles());

  private int opened;

  private TinyFiles() {}

  /** Whether the file that the task has just opened is left to Spark. */
  static boolean declines(Task task) {
    long length = InputFileBlockHolder.getLength();
    if (length < 0
        || length >= BYTES_WORTH_PARSING
        || ++OF_TASK.of(task).opened <= MOST_IN_A_TASK) {
      return false;
    }
    task.declined(Patch.PARSE, Reason.SMALL_TASK, "many files of less than 4 KiB");
    return true;
  }
}
