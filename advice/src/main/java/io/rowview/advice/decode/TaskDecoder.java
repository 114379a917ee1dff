package io.rowview.advice.decode;

import io.rowview.engine.decode.Buffers;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.task.Task;
import io.rowview.engine.task.TaskLocal;
import io.rowview.engine.task.Tasks;
import io.rowview.matrix.Patch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Does the work of Spark's Parquet readers in one task. Each method with a result returns what
 * {@link DecodeGate#decodePiece} does.
 */
public class TaskDecoder {
  private final Task task;
  private final Budget budget;

  /** A thread that feeds Python may scan beside the task's own. */
  private final AtomicReference<@Nullable Buffers> idle = new AtomicReference<>();

  TaskDecoder(Task task) {
    this.task = task;
    this.budget = task.budget().part();
  }

  /** Finds the decoder of the task on this thread: nothing unless it may use the patch. */
  public static Supplier<@Nullable TaskDecoder> finder(Tasks tasks) {
    TaskLocal<TaskDecoder> decoders =
        new TaskLocal<>(
            task -> task.policy().verified() ? new VerifiedDecoder(task) : new TaskDecoder(task));
    return () ->
        tasks
            .current()
            .filter(task -> task.allows(Patch.SCAN) && task.isServed())
            .map(decoders::of)
            .orElse(null);
  }

  public void columnOpened(Object pageReader) {
    PageDecompressor.offerTo(pageReader, PageDecompressor::new);
  }

  public @Nullable Object decodePiece(Object levelReader, Object[] arguments) {
    return attempt(new PieceCall(levelReader, arguments));
  }

  public @Nullable Object assemble(
      Object column, Object vector, @Nullable Object repetitions, @Nullable Object definitions) {
    return attempt(new AssemblyCall(column, vector, repetitions, definitions));
  }

  /** Whether Spark's vectors are left to Spark, and copies of them are filled. */
  boolean fillsCopies() {
    return false;
  }

  /** The last step runs once the call's buffers are free. */
  Object complete(ReaderCall decoded, Runnable release) {
    decoded.commit();
    release.run();
    return true;
  }

  private @Nullable Object attempt(ReaderCall call) {
    Buffers kept = idle.getAndSet(null);
    Buffers buffers = kept == null ? new Buffers() : kept;
    if (!call.decode(buffers, fillsCopies())) {
      keep(buffers);
      return null;
    }
    task.used(Patch.SCAN);
    return complete(call, () -> keep(buffers));
  }

  private synchronized void keep(Buffers buffers) {
    idle.set(budget.mayKeep(buffers.bytes()) ? buffers : null);
  }
}
