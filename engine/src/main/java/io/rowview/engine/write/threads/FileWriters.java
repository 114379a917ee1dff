package io.rowview.engine.write.threads;

import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.RowSink;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Writes a task's files, which it is given one after another. It closes them, tells Spark's
 * trackers, and throws a failure to write as Spark would. Only the task's thread calls it.
 */
public interface FileWriters extends RowSink {
  /** Whether a file is written while the task goes on to the next. */
  boolean isConcurrent();

  /** Starts the next file. The previous one has been ended. */
  void begin(String path, Supplier<FileSink> opener);

  /** Writes rows that stay readable, from any thread, until {@link #finish} or {@link #abort}. */
  void write(Consumer<RowSink> rows);

  void end();

  /** Returns once every file is closed. */
  void finish();

  /**
   * Returns once every file is closed and nothing else is running. Rows that are still held came
   * before the cause, so they are written first.
   *
   * @return the error that stock would have met first
   */
  Throwable abort(Throwable cause);
}
