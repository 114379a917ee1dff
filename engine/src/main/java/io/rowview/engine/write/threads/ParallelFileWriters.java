package io.rowview.engine.write.threads;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.format.FormatPool;
import io.rowview.engine.host.Unchecked;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.task.Task;
import io.rowview.engine.write.DataWriter;
import io.rowview.engine.write.threads.FileWriterThread.QueuedRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;

/**
 * Writes each file on a thread of its own. The task's thread stays the only one that names files
 * and talks to the trackers, so their results merge in Spark's one data writer as the files close.
 */
public final class ParallelFileWriters implements FileWriters {
  /** A task that is killed without an interrupt shows it only in a flag. */
  private static final long POLL_MILLIS = 50;

  /** A larger row is not copied: the task waits until it has been written. */
  private static final int LARGEST_COPY = 1 << 20;

  private final DataWriter stock;
  private final int mostFiles;
  private final FormatPool pool;
  private final TaskContext task = TaskContext.get();
  private final TaskIdentity identity;
  private final QueueMemory memory;
  private final RowCopier copier;
  private final List<FileWriterThread> threads = new ArrayList<>();

  private final Semaphore progress = new Semaphore(0);
  private int takenFromQuota;

  private final FileWriterThread.Listener listener =
      new FileWriterThread.Listener() {
        @Override
        public void freed(long bytes) {
          memory.give(bytes);
          progress.release();
        }

        @Override
        public void ended() {
          progress.release();
        }
      };

  public ParallelFileWriters(DataWriter stock, StructType schema, FormatPool pool, Task ours) {
    Budget budget = ours.budget();
    this.stock = stock;
    this.mostFiles = ours.policy().writers();
    this.identity = new TaskIdentity(ours.counters()::spentOnAnotherThread);
    this.pool = pool;
    this.copier = new RowCopier(schema, budget, this::post);
    this.memory = new QueueMemory(task, budget);
  }

  @Override
  public boolean isConcurrent() {
    return true;
  }

  /** Two keys can map to one path, on some file systems by letter case alone. */
  @Override
  public void begin(String path, Supplier<FileSink> opener) {
    await(
        () ->
            threads.stream().noneMatch(thread -> thread.path().equalsIgnoreCase(path))
                && mayStartThread());
    FileWriterThread thread = new FileWriterThread(path, opener, listener, identity);
    threads.add(thread);
    thread.start();
  }

  @Override
  public void write(InternalRow row) {
    if (row instanceof UnsafeRow unsafe && unsafe.getSizeInBytes() > LARGEST_COPY) {
      copier.flush();
      post(new QueuedRows(sink -> sink.write(row), unsafe.getSizeInBytes()));
      await(memory::isEmpty);
    } else {
      copier.write(row);
    }
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    copier.write(columns, from, to);
  }

  @Override
  public void write(Consumer<RowSink> rows) {
    copier.flush();
    current().add(new QueuedRows(rows, 0));
  }

  @Override
  public void end() {
    copier.flush();
    current().end();
  }

  @Override
  public void finish() {
    await(threads::isEmpty);
    memory.close();
  }

  @Override
  public Throwable abort(Throwable cause) {
    Throwable first = cause;
    try {
      if (!task.isInterrupted() && !threads.isEmpty()) {
        first = writeHeldRows(cause).orElse(cause);
      }
    } catch (Throwable further) {
      cause.addSuppressed(further);
    }
    threads.forEach(FileWriterThread::cancel);
    threads.forEach(FileWriterThread::join);
    threads.clear();
    returnSpareQuota();
    memory.close();
    return first;
  }

  /** Stock writes one file after another, so the error of the earliest file is the first. */
  private Optional<Throwable> writeHeldRows(Throwable cause) {
    copier.flushTo(current()::add);
    threads.forEach(thread -> thread.giveUp(cause));
    for (FileWriterThread thread : threads) {
      while (!thread.hasEnded()) {
        awaitProgress();
      }
      if (thread.failure().isPresent()) {
        return Optional.of(stock.errorFor(thread.path(), thread.failure().get()));
      }
    }
    return Optional.empty();
  }

  private FileWriterThread current() {
    return threads.get(threads.size() - 1);
  }

  private void post(QueuedRows queued) {
    await(() -> memory.tryTake(queued.bytes()));
    current().add(queued);
  }

  private boolean mayStartThread() {
    if (threads.isEmpty()) {
      return true;
    }
    boolean taken = threads.size() < mostFiles && WriterThreadQuota.tryTake(pool);
    takenFromQuota += taken ? 1 : 0;
    return taken;
  }

  private void returnSpareQuota() {
    for (; takenFromQuota > Math.max(0, threads.size() - 1); takenFromQuota--) {
      WriterThreadQuota.give(pool);
    }
  }

  private void await(BooleanSupplier condition) {
    for (collect(); !condition.getAsBoolean(); collect()) {
      awaitProgress();
    }
  }

  private void awaitProgress() {
    try {
      if (progress.tryAcquire(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
        progress.drainPermits();
      }
    } catch (InterruptedException kill) {
      Thread.currentThread().interrupt();
      task.killTaskIfInterrupted();
      throw Unchecked.rethrow(kill);
    }
    task.killTaskIfInterrupted();
  }

  /**
   * Reports closed files. A thread records its failure before it ends, so none is taken for whole.
   */
  private void collect() {
    List<FileWriterThread> ended = threads.stream().filter(FileWriterThread::hasEnded).toList();
    task.killTaskIfInterrupted();
    for (FileWriterThread thread : threads) {
      Optional<Throwable> failure = thread.failure();
      if (failure.isPresent()) {
        throw Unchecked.rethrow(stock.errorFor(thread.path(), failure.get()));
      }
    }
    for (FileWriterThread thread : ended) {
      thread.join();
      threads.remove(thread);
      returnSpareQuota();
      try {
        stock.closed(thread.path());
      } catch (Throwable unreadable) {
        throw Unchecked.rethrow(stock.errorFor(thread.path(), unreadable));
      }
    }
  }
}
