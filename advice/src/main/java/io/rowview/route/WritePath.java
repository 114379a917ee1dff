package io.rowview.route;

import io.rowview.host.Closures;
import io.rowview.host.StockDataWriter;
import io.rowview.host.WriteJob;
import io.rowview.matrix.Patch;
import io.rowview.task.HeldRows;
import io.rowview.task.Reason;
import io.rowview.task.Refusal;
import io.rowview.task.WriteTask;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.WriteFilesExec;
import org.apache.spark.sql.execution.datasources.WriteJobDescription;
import scala.Option;
import scala.collection.Iterator;

/** Where Spark's write task enters rowview. */
public final class WritePath {
  private WritePath() {}

  /**
   * Without whole-stage codegen a sort has consumed its input before the write task begins, so it
   * is replaced as the write's RDD is about to compute its parent.
   */
  public static void beforeCompute(Object rdd) {
    Closures.ofOperator(rdd, WriteFilesExec.class)
        .ifPresent(write -> Inputs.replaceEagerSort(write, Closures.parentOf(rdd)));
  }

  /** Returns the iterator that the task is to use. No row has been read. */
  @SuppressWarnings("unchecked") // The advice passes the task's own argument.
  public static Object takeInput(Object description, Object input, Object concurrentWriters) {
    Optional<WriteTask> task = WriteTask.current();
    if (task.isEmpty() || input instanceof Input) {
      return input;
    }
    WriteJob job = new WriteJob((WriteJobDescription) description);
    return new Inputs(task.get(), job, (Option<?>) concurrentWriters)
        .take((Iterator<InternalRow>) input)
        .map(Object.class::cast)
        .orElse(input);
  }

  /** Returns whether every row has been written, and every file closed. */
  @SuppressWarnings("unchecked") // The advice passes the data writer's own argument.
  public static boolean writeAll(Object dataWriter, Object rows) {
    Optional<WriteTask> task =
        WriteTask.current()
            .filter(t -> Stream.of(Patch.VIEWS, Patch.GROUP, Patch.WRITERS).anyMatch(t::allows));
    if (task.isEmpty()) {
      return false;
    }
    Optional<StockDataWriter> stock = StockDataWriter.of(dataWriter);
    if (stock.isEmpty()) {
      if (rows instanceof Input input) {
        input.confirmEmpty();
      }
      return false;
    }
    WriteJob job = StockDataWriter.jobOf(dataWriter);
    Optional<Refusal> refusal =
        Consumers.refusal(task.get(), job)
            .or(
                () ->
                    stock
                        .get()
                        .unknownTracker()
                        .map(name -> new Refusal(Reason.UNKNOWN_TRACKER, name)));
    if (refusal.isPresent()) {
      task.get().declined(refusal.get(), Patch.VIEWS, Patch.WRITERS);
      return false;
    }
    Input input =
        rows instanceof Input taken
            ? taken
            : new RowInput(task.get(), job, (Iterator<InternalRow>) rows);
    new Router(task.get(), job, stock.get(), input.check()).writeAll(input);
    return true;
  }

  /** Returns the error that a data writer's loop is to throw in place of this one. */
  public static Throwable firstErrorOfLoop(Object dataWriter, Throwable thrown) {
    return earlierFailure()
        .map(failure -> StockDataWriter.errorOf(dataWriter, failure.path(), failure.cause()))
        .orElse(thrown);
  }

  /** As {@link #firstErrorOfLoop}, for a V2 write, which calls its data writer row by row. */
  public static Throwable firstErrorOfTask(Throwable thrown) {
    return earlierFailure().map(HeldRows.Failure::cause).orElse(thrown);
  }

  private static Optional<HeldRows.Failure> earlierFailure() {
    return WriteTask.begun().flatMap(task -> task.heldRows().earlierFailure());
  }
}
