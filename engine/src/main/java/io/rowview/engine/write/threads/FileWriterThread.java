package io.rowview.engine.write.threads;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.RowSink;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** One file, which one thread opens, writes and closes: some stores tie a stream to its thread. */
final class FileWriterThread {
  /** Rows for the file, and the memory that they hold until then. */
  record QueuedRows(Consumer<RowSink> rows, long bytes) {}

  /** How the thread tells its task of progress. */
  interface Listener {
    void freed(long bytes);

    void ended();
  }

  private static final QueuedRows END = new QueuedRows(sink -> {}, 0);
  private static final QueuedRows GIVE_UP = new QueuedRows(sink -> {}, 0);

  private final String path;
  private final Supplier<FileSink> opener;
  private final Listener listener;
  private final BlockingQueue<QueuedRows> queue = new LinkedBlockingQueue<>();
  private final Thread thread;
  private volatile boolean cancelled;
  private volatile boolean ended;
  private volatile @Nullable Throwable failure;
  private volatile @Nullable Throwable taskFailure;

  FileWriterThread(
      String path, Supplier<FileSink> opener, Listener listener, TaskIdentity identity) {
    this.path = path;
    this.opener = opener;
    this.listener = listener;
    this.thread = identity.newThread(this::run);
  }

  String path() {
    return path;
  }

  boolean hasEnded() {
    return ended;
  }

  Optional<Throwable> failure() {
    return Optional.ofNullable(failure);
  }

  void start() {
    thread.start();
  }

  void add(QueuedRows queued) {
    queue.add(queued);
  }

  void end() {
    queue.add(END);
  }

  /** Has the rows so far written, and the file closed as it then is. */
  void giveUp(Throwable cause) {
    taskFailure = cause;
    queue.add(GIVE_UP);
  }

  void cancel() {
    cancelled = true;
    end();
  }

  /** Waits for the thread. An interrupt, which is how Spark kills a task, is passed on to it. */
  void join() {
    boolean interrupted = false;
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException kill) {
        interrupted = true;
        thread.interrupt();
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void run() {
    FileSink open = null;
    try {
      FileSink file = opener.get();
      open = file;
      QueuedRows last = drainInto(file);
      if (!cancelled) {
        open = null;
        if (last.equals(END)) {
          file.close();
        } else {
          file.closeAfter(Objects.requireNonNull(taskFailure));
        }
      }
    } catch (Throwable thrown) {
      failure = thrown;
    } finally {
      abandon(open);
      ended = true;
      listener.ended();
    }
  }

  /** Returns the mark at which it has stopped. */
  private QueuedRows drainInto(FileSink file) throws InterruptedException {
    RowSink untilCancelled =
        new RowSink() {
          @Override
          public void write(InternalRow row) {
            stopIfCancelled();
            file.write(row);
          }

          @Override
          public void write(Column[] columns, int from, int to) {
            stopIfCancelled();
            file.write(columns, from, to);
          }
        };
    for (QueuedRows queued = queue.take();
        !queued.equals(END) && !cancelled;
        queued = queue.take()) {
      if (queued.equals(GIVE_UP)) {
        file.flush();
        return GIVE_UP;
      }
      queued.rows().accept(untilCancelled);
      listener.freed(queued.bytes());
    }
    return END;
  }

  private void stopIfCancelled() {
    if (cancelled) {
      throw new java.util.concurrent.CancellationException("the task has failed");
    }
  }

  private void abandon(@Nullable FileSink file) {
    try {
      if (file != null) {
        file.abandon();
      }
    } catch (Throwable further) {
      failure = Objects.requireNonNullElse(failure, further);
    }
  }
}
