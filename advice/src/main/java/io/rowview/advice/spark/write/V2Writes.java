package io.rowview.advice.spark.write;

import io.rowview.engine.plan.RowFeed;
import io.rowview.engine.plan.SortedRows;
import io.rowview.engine.task.WriteTask;
import io.rowview.engine.task.WriteTasks;
import io.rowview.matrix.Patch;
import io.rowview.plan.rdd.Closures;
import io.rowview.plan.scan.Scans;
import io.rowview.reflect.DynamicMembers;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.execution.datasources.v2.DataWritingSparkTask$;
import org.apache.spark.sql.execution.datasources.v2.DataWritingSparkTaskResult;
import org.apache.spark.sql.types.StructType;
import scala.collection.Iterator;

/** The steps of a V2 write task whose data writer is a table format's. Others are left alone. */
public final class V2Writes {
  private static final class ExpectedRdd {
    boolean pending;
  }

  private final WriteTasks tasks;
  private final RowFeed feed;
  private final Map<String, Set<Patch>> patchesByFactory;

  /** The map has the classes that table formats' advice hooks, each with that format's patches. */
  public V2Writes(WriteTasks tasks, RowFeed feed, Map<String, Set<Patch>> patchesByFactory) {
    this.tasks = tasks;
    this.feed = feed;
    this.patchesByFactory = patchesByFactory;
  }

  /** A table format's advice vouches that this writer keeps no row, and has this schema. */
  public static void offer(WriteTask task, DataWriter<InternalRow> writer, StructType schema) {
    task.state(V2Rows.Target.class, () -> new V2Rows.Target(writer, schema));
  }

  public void functionRead(Object function) {
    if (TaskContext.get() != null) {
      Closures.captured(function, DataWriterFactory.class)
          .flatMap(this::taskOf)
          .ifPresent(task -> task.state(ExpectedRdd.class, ExpectedRdd::new).pending = true);
    }
  }

  /** Only the first RDD that a task computes counts. */
  public static void beforeCompute(WriteTasks tasks, Object rdd) {
    tasks
        .begun()
        .flatMap(task -> task.stateIfAny(ExpectedRdd.class))
        .filter(expected -> expected.pending)
        .ifPresent(
            expected -> {
              expected.pending = false;
              Scans.prepare((RDD<?>) rdd);
            });
  }

  @SuppressWarnings("unchecked") // The advice passes the task's own argument.
  public Object takeInput(Object writingTask, Object factory, Object rows) {
    Optional<WriteTask> task = taskOf(factory);
    if (task.isEmpty()) {
      return rows;
    }
    if (writingTask.getClass() != DataWritingSparkTask$.class) {
      task.get()
          .declined(
              new Refusal(Reason.NOT_PASS_THROUGH, "each row names its operation"), Patch.VIEWS);
      return rows;
    }
    Iterator<InternalRow> input =
        SortedRows.inPlaceOf((Iterator<InternalRow>) rows, feed, task.get());
    return new V2Rows(task.get(), input, feed);
  }

  /** Spark has counted only the rows that went through its own loop. */
  public static Object resultOf(Object rows, Object result) {
    DataWritingSparkTaskResult counted = (DataWritingSparkTaskResult) result;
    return rows instanceof V2Rows taken
        ? new DataWritingSparkTaskResult(
            counted.numRows() + taken.pushed(), counted.writerCommitMessage())
        : result;
  }

  /** A stream's factory lies within one of Spark's. */
  private Optional<WriteTask> taskOf(Object factory) {
    boolean wraps = factory.getClass().getName().endsWith(".MicroBatchWriterFactory");
    return (wraps ? DynamicMembers.valuesOf(factory).stream() : Stream.of(factory))
        .flatMap(each -> Stream.ofNullable(patchesByFactory.get(each.getClass().getName())))
        .findFirst()
        .flatMap(
            patches ->
                tasks
                    .current()
                    .filter(
                        task ->
                            task.allows(Patch.VIEWS) && patches.stream().allMatch(task::allows)));
  }
}
