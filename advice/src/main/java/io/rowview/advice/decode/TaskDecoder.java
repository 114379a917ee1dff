package io.rowview.advice.decode;

import io.rowview.engine.decode.Buffers;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.task.WriteTask;
import io.rowview.engine.task.WriteTasks;
import io.rowview.engine.verify.Mismatch;
import io.rowview.matrix.Patch;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Does the work of Spark's Parquet readers in one write task. Each method with a result returns
 * what {@link io.rowview.gate.SparkGate#decodePiece} does.
 */
public final class TaskDecoder {
  private final WriteTask task;
  private final Budget budget;

  /** A thread that feeds Python may scan beside the task's own. */
  private final AtomicReference<@Nullable Buffers> idle = new AtomicReference<>();

  private TaskDecoder(WriteTask task) {
    this.task = task;
    this.budget = task.budget().part();
  }

  /** Nothing outside a task that writes, and that may use the patch. */
  public static @Nullable TaskDecoder of(WriteTasks tasks) {
    WriteTask task = tasks.begun().orElse(null);
    return task == null || !task.allows(Patch.SCAN)
        ? null
        : task.state(TaskDecoder.class, () -> new TaskDecoder(task));
  }

  public void columnOpened(Object pageReader) {
    PageDecompressor.offerTo(pageReader, task.verifying());
  }

  public @Nullable Object decodePiece(Object levelReader, Object[] arguments) {
    return attempt(new PieceCall(levelReader, arguments));
  }

  public @Nullable Object assemble(
      Object column, Object vector, @Nullable Object repetitions, @Nullable Object definitions) {
    return attempt(new AssemblyCall(column, vector, repetitions, definitions));
  }

  private @Nullable Object attempt(ReaderCall call) {

    Buffers kept = idle.getAndSet(null);
    Buffers buffers = kept == null ? new Buffers() : kept;
    if (!call.decode(buffers, task.verifying())) {
      keep(buffers);
      return null;
    }
    task.used(Patch.SCAN);
    if (task.verifying()) {
      return checkOf(call, buffers);
    }
    call.commit();
    keep(buffers);
    return true;
  }

  private synchronized void keep(Buffers buffers) {
    idle.set(budget.mayKeep(buffers.bytes()) ? buffers : null);
  }

  private Runnable checkOf(ReaderCall call, Buffers buffers) {
    return () -> {
      if (!call.matchesSpark()) {
        throw Mismatch.of("the task's input", "a Parquet page is decoded into other values");
      }
      keep(buffers);
    };
  }
}
