package io.rowview.writers;

import io.rowview.column.Budget;
import io.rowview.column.Column;
import io.rowview.column.RowSink;
import io.rowview.encode.FileSink;
import io.rowview.host.FormatPool;
import io.rowview.host.Private;
import io.rowview.host.StockDataWriter;
import io.rowview.writers.Lane.Parcel;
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
public final class ParallelOutlet implements Outlet {
  /** A task that is killed without an interrupt shows it only in a flag. */
  private static final long POLL_MILLIS = 50;

  /** A larger row is not copied: the task waits until it has been written. */
  private static final int LARGEST_COPY = 1 << 20;

  private final StockDataWriter stock;
  private final int mostFiles;
  private final FormatPool pool;
  private final TaskContext task = TaskContext.get();
  private final TaskIdentity identity = new TaskIdentity();
  private final QueueMemory memory;
  private final Parcels parcels;
  private final List<Lane> lanes = new ArrayList<>();

  private final Semaphore progress = new Semaphore(0);
  private int seats;

  private final Lane.Listener listener =
      new Lane.Listener() {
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

  public ParallelOutlet(
      StockDataWriter stock, StructType schema, int mostFiles, FormatPool pool, Budget budget) {
    this.stock = stock;
    this.mostFiles = mostFiles;
    this.pool = pool;
    this.parcels = new Parcels(schema, budget, this::post);
    this.memory = new QueueMemory(task, budget);
  }

  /** Two keys can map to one path, on some file systems by letter case alone. */
  @Override
  public void begin(String path, Supplier<FileSink> opener) {
    await(() -> lanes.stream().noneMatch(lane -> lane.path().equalsIgnoreCase(path)) && takeSeat());
    Lane lane = new Lane(path, opener, listener, identity);
    lanes.add(lane);
    lane.start();
  }

  @Override
  public void write(InternalRow row) {
    if (row instanceof UnsafeRow unsafe && unsafe.getSizeInBytes() > LARGEST_COPY) {
      parcels.flush();
      post(new Parcel(sink -> sink.write(row), unsafe.getSizeInBytes()));
      await(memory::isEmpty);
    } else {
      parcels.write(row);
    }
  }

  @Override
  public void write(Column[] columns, int from, int to) {
    parcels.write(columns, from, to);
  }

  @Override
  public void write(Consumer<RowSink> rows) {
    parcels.flush();
    current().add(new Parcel(rows, 0));
  }

  @Override
  public void end() {
    parcels.flush();
    current().end();
  }

  @Override
  public void finish() {
    await(lanes::isEmpty);
    memory.close();
  }

  @Override
  public Throwable abort(Throwable cause) {
    Throwable first = cause;
    try {
      if (!task.isInterrupted() && !lanes.isEmpty()) {
        first = writeHeldRows().orElse(cause);
      }
    } catch (Throwable further) {
      cause.addSuppressed(further);
    }
    lanes.forEach(Lane::cancel);
    lanes.forEach(Lane::join);
    lanes.clear();
    giveSpareSeats();
    memory.close();
    return first;
  }

  /** Stock writes one file after another, so the error of the earliest file is the first. */
  private Optional<Throwable> writeHeldRows() {
    parcels.flushTo(current()::add);
    lanes.forEach(Lane::giveUp);
    for (Lane lane : lanes) {
      while (!lane.hasEnded()) {
        awaitProgress();
      }
      if (lane.failure().isPresent()) {
        return Optional.of(stock.errorFor(lane.path(), lane.failure().get()));
      }
    }
    return Optional.empty();
  }

  private Lane current() {
    return lanes.get(lanes.size() - 1);
  }

  private void post(Parcel parcel) {
    await(() -> memory.tryTake(parcel.bytes()));
    current().add(parcel);
  }

  private boolean takeSeat() {
    if (lanes.isEmpty()) {
      return true;
    }
    boolean taken = lanes.size() < mostFiles && Seats.tryTake(pool);
    seats += taken ? 1 : 0;
    return taken;
  }

  private void giveSpareSeats() {
    for (; seats > Math.max(0, lanes.size() - 1); seats--) {
      Seats.give(pool);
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
      throw Private.rethrow(kill);
    }
    task.killTaskIfInterrupted();
  }

  /**
   * Reports closed files. A lane records its failure before it ends, so none is taken for whole.
   */
  private void collect() {
    List<Lane> ended = lanes.stream().filter(Lane::hasEnded).toList();
    task.killTaskIfInterrupted();
    for (Lane lane : lanes) {
      Optional<Throwable> failure = lane.failure();
      if (failure.isPresent()) {
        throw Private.rethrow(stock.errorFor(lane.path(), failure.get()));
      }
    }
    for (Lane lane : ended) {
      lane.join();
      lanes.remove(lane);
      giveSpareSeats();
      try {
        stock.closed(lane.path());
      } catch (Throwable unreadable) {
        throw Private.rethrow(stock.errorFor(lane.path(), unreadable));
      }
    }
  }
}
