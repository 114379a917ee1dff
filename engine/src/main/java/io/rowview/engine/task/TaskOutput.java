package io.rowview.engine.task;

import io.rowview.matrix.Patch;
import io.rowview.report.TaskReport;
import java.util.OptionalDouble;

/** What a task's report needs to know of the files that it writes. */
public interface TaskOutput {
  /** That of a task which writes no file. */
  TaskOutput NONE = () -> new TaskReport.Output("", "", "", 0, 0, 0);

  TaskReport.Output counts();

  /** The rows that encoders of ours have written. */
  default long encodedRows() {
    return 0;
  }

  /** About how many plain values each row of a file holds. Nothing if that is not known. */
  default OptionalDouble valuesPerRow() {
    return OptionalDouble.empty();
  }

  /** That a patch is off is news only where it would have had work. */
  default boolean couldBeServedBy(Patch patch) {
    return false;
  }

  /** The error that stock would have met first, given the one with which the task has failed. */
  default Throwable firstError(Throwable thrown) {
    return thrown;
  }
}
