package io.rowview.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.runtime.Log;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Appends lines on a thread of its own, since a pipe without a reader or a lost mount would hold a
 * task for ever. A task waits briefly for its line, and not at all while the file is stuck.
 */
final class ReportFile {
  private static final long PATIENCE_SECONDS = 2;
  private static final int MOST_WAITING = 1000;

  private final Path file;
  private final ThreadPoolExecutor appender =
      new ThreadPoolExecutor(
          0, 1, 1, TimeUnit.MINUTES, new ArrayBlockingQueue<>(MOST_WAITING), ReportFile::newThread);
  private volatile CompletableFuture<?> overdue = CompletableFuture.completedFuture(null);

  ReportFile(Path file) {
    this.file = file;
  }

  void append(String line) {
    CompletableFuture<Void> written;
    try {
      written = CompletableFuture.runAsync(() -> write(line), appender);
    } catch (RejectedExecutionException full) {
      Log.warnOnce("report backlog", "the report " + file + " takes no lines, so some are lost");
      return;
    }
    if (overdue.isDone() && !awaitUninterruptibly(written)) {
      overdue = written;
      Log.warnOnce("report stuck", "the report " + file + " is not taking lines, and tasks go on");
    }
  }

  /** A killed task reports too, and its thread has been interrupted. */
  private static boolean awaitUninterruptibly(CompletableFuture<Void> written) {
    return written
        .thenApply(unused -> true)
        .completeOnTimeout(false, PATIENCE_SECONDS, TimeUnit.SECONDS)
        .join();
  }

  /**
   * One write to a file in append mode, so that executors which share it do not mix their lines.
   */
  private void write(String line) {
    try (FileOutputStream stream = new FileOutputStream(file.toFile(), true)) {
      stream.write((line + "\n").getBytes(UTF_8));
    } catch (IOException unwritable) {
      Log.warnOnce(
          "report " + file, "cannot write the report, and tasks go on: " + unwritable.getMessage());
    }
  }

  /** It inherits nothing of the task that happens to start it. */
  private static Thread newThread(Runnable work) {
    Thread thread = new Thread(null, work, "rowview report", 0, false);
    thread.setContextClassLoader(null);
    thread.setDaemon(true);
    return thread;
  }
}
