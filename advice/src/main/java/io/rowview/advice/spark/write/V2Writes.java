package io.rowview.advice.spark.write;

import io.rowview.engine.task.Task;
import io.rowview.matrix.Feature;
import io.rowview.matrix.Patch;
import io.rowview.plan.rdd.Closures;
import io.rowview.reflect.DynamicMembers;
import io.rowview.runtime.Reason;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.execution.datasources.v2.DataWritingSparkTask$;
import org.apache.spark.sql.execution.datasources.v2.DataWritingSparkTaskResult;
import scala.collection.Iterator;

/**
 * The steps of a V2 write task whose data writer is a table format's. Others are left alone.
 *
 * @param patchesByFactory the classes that table formats' advice hooks, each with that format's
 *     patches
 */
public record V2Writes(WritePath writePath, Map<String, Set<Patch>> patchesByFactory) {
  public void functionRead(Object function) {
    Closures.captured(function, DataWriterFactory.class)
        .flatMap(factory -> writeOf(factory, task -> true))
        .ifPresent(SparkWrite::expectV2);
  }

  @SuppressWarnings("unchecked") // The advice passes the task's own argument.
  public Object takeInput(Object writingTask, Object factory, Object rows) {
    return writeOf(factory, task -> hasPlainRows(task, writingTask))
        .<Object>map(write -> write.takeV2Input((Iterator<InternalRow>) rows))
        .orElse(rows);
  }

  /** Spark has counted only the rows that went through its own loop. */
  public static Object resultOf(Object rows, Object result) {
    return rows instanceof V2Input input && result instanceof DataWritingSparkTaskResult counted
        ? new DataWritingSparkTaskResult(
            counted.numRows() + input.drained(), counted.writerCommitMessage())
        : result;
  }

  private static boolean hasPlainRows(Task task, Object writingTask) {
    if (writingTask.getClass() != DataWritingSparkTask$.class) {
      task.declined(Patch.VIEWS, Reason.NOT_PASS_THROUGH, "each row names its operation");
      return false;
    }
    return true;
  }

  /** A stream's factory lies within one of Spark's. */
  private Optional<SparkWrite> writeOf(Object factory, Predicate<Task> served) {
    boolean wraps = factory.getClass().getName().endsWith(".MicroBatchWriterFactory");
    return (wraps ? DynamicMembers.valuesOf(factory).stream() : Stream.of(factory))
        .flatMap(each -> Stream.ofNullable(patchesByFactory.get(each.getClass().getName())))
        .findFirst()
        .flatMap(
            patches ->
                writePath.current(
                    task ->
                        task.allows(Patch.VIEWS)
                            && task.mayUse(Feature.V2_WRITES)
                            && patches.stream().allMatch(task::allows)
                            && served.test(task)));
  }
}
