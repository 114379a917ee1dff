package io.rowview.advice.spark.write;

import io.rowview.advice.spark.version.SparkGeneration;
import io.rowview.engine.format.EncodedFormat;
import io.rowview.engine.format.Format;
import io.rowview.engine.task.Observation;
import io.rowview.engine.task.Task;
import io.rowview.engine.task.TaskLocal;
import io.rowview.engine.write.TaskWrites;
import io.rowview.engine.write.Write;
import io.rowview.engine.write.encode.Encoders;
import io.rowview.matrix.Patch;
import io.rowview.plan.rdd.Closures;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.internal.io.FileCommitProtocol;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.BaseDynamicPartitionDataWriter;
import org.apache.spark.sql.execution.datasources.DynamicPartitionDataConcurrentWriter;
import org.apache.spark.sql.execution.datasources.FileFormatDataWriter;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.WriteFilesExec;
import org.apache.spark.sql.execution.datasources.WriteJobDescription;
import scala.Option;
import scala.collection.Iterator;

/** Takes each step of Spark's write task to that task's write, if some patch may serve it. */
public final class WritePath {
  private final TaskWrites writes;
  private final SparkGeneration spark;
  private final Function<Object, List<Format>> formats;
  private final TaskLocal<SparkWrite> sparkWrites;

  /** The function gives the formats that a writer or a factory may be of. */
  public WritePath(
      TaskWrites writes, SparkGeneration spark, Function<Object, List<Format>> formats) {
    this.writes = writes;
    this.spark = spark;
    this.formats = formats;
    this.sparkWrites = new TaskLocal<>(task -> new SparkWrite(writes.of(task), spark, formats));
  }

  /** Whether the task on this thread writes, or begins to with this RDD. */
  public static boolean concerns(TaskWrites writes, Object rdd) {
    return writes.begun().isPresent() || writeFunctionOf(rdd).isPresent();
  }

  /** Spark's own write has an RDD, which is computed before those that feed it. */
  public void beforeCompute(Object rdd) {
    Optional<Object> function = writeFunctionOf(rdd);
    function.ifPresent(found -> expectSparksWrite(found, true));
    current(task -> true)
        .ifPresent(
            write ->
                write.beforeCompute(function.isPresent() ? Closures.parentOf(rdd) : (RDD<?>) rdd));
  }

  /** A write that is not planned is noted as its task is deserialized. */
  public void functionRead(Object function) {
    expectSparksWrite(function, false);
  }

  /** A table format has no RDD that writes, so its write is noted as the task is deserialized. */
  public void expectTableWrite(Object description, Object concurrentWriters) {
    current(task -> task.policy().table().isPresent())
        .ifPresent(
            write ->
                write.expect(
                    (WriteJobDescription) description,
                    ((Option<?>) concurrentWriters).isDefined(),
                    false));
  }

  @SuppressWarnings("unchecked") // The advice passes the task's own argument.
  public Object takeInput(Object description, Object rows, Object concurrentWriters) {
    // A table format that runs the task without its patch keeps Spark's input.
    return current(task -> task.policy().runner().equals(task.policy().table()))
        .<Object>map(
            write ->
                write.takeInput(
                    (WriteJobDescription) description,
                    (Iterator<InternalRow>) rows,
                    ((Option<?>) concurrentWriters).isDefined()))
        .orElse(rows);
  }

  @SuppressWarnings("unchecked") // The advice passes the data writer's own argument.
  public boolean writeAll(Object dataWriter, Object rows) {
    return current(
            task ->
                task.policy().table().isPresent()
                    || Stream.of(Patch.VIEWS, Patch.GROUP, Patch.WRITERS).anyMatch(task::allows))
        .map(
            write ->
                write.writeAll((FileFormatDataWriter) dataWriter, (Iterator<InternalRow>) rows))
        .orElse(false);
  }

  public void fileOpened(Object opened, Object[] arguments) {
    OutputWriter writer = (OutputWriter) opened;
    for (Format format : formats.apply(writer)) {
      if (format instanceof EncodedFormat encoded && encoded.isBasedOn(writer)) {
        writes.current().ifPresent(write -> Encoders.offer(write, encoded, writer, arguments));
      }
    }
  }

  /** The router's files do not come this way, since Spark only names them. */
  public Object partitionFileOpened(Object owner, Object opened) {
    BaseDynamicPartitionDataWriter dataWriter = (BaseDynamicPartitionDataWriter) owner;
    OutputWriter writer = (OutputWriter) opened;
    return current(
            task ->
                (DataWriters.isOfKind(task, dataWriter, DynamicPartitionDataConcurrentWriter.class)
                        || SparkDataWriter.hasOneOpenFile(task, dataWriter))
                    && task.allows(Patch.VIEWS)
                    && formats.apply(writer).stream()
                        .anyMatch(format -> format.isWrittenBy(writer)))
        .map(write -> write.pruned(dataWriter, writer))
        .orElse(writer);
  }

  public Throwable firstErrorOfLoop(Object dataWriter, Throwable thrown) {
    return writes
        .begun()
        .flatMap(write -> write.openFiles().earlierFailure())
        .map(
            failure ->
                spark.errorOf((FileFormatDataWriter) dataWriter, failure.path(), failure.cause()))
        .orElse(thrown);
  }

  public Throwable firstErrorOfTask(Throwable thrown) {
    return writes.begun().map(write -> write.firstError(thrown)).orElse(thrown);
  }

  /** The task on this thread counts as a write from now on, whether or not it is served. */
  Optional<SparkWrite> current(Predicate<Task> served) {
    return writes.current().map(Write::task).filter(served).map(sparkWrites::of);
  }

  private void expectSparksWrite(Object function, boolean isPlanned) {
    Optional<WriteJobDescription> description =
        Closures.captured(function, WriteJobDescription.class);
    Optional<Boolean> concurrentWriters =
        Closures.captured(function, Option.class).map(option -> ((Option<?>) option).isDefined());
    if (description.isPresent() && concurrentWriters.isPresent()) {
      // Else verify's own data writer, which a sort may need before the task begins, would be
      // reported.
      Closures.captured(function, FileCommitProtocol.class)
          .ifPresent(
              committer ->
                  Observation.attempt(
                      () -> WriteObserver.taskBegun(writes, description.get(), committer)));
      current(task -> task.allows(Patch.GROUP) || task.allows(Patch.VIEWS))
          .ifPresent(write -> write.expect(description.get(), concurrentWriters.get(), isPlanned));
    }
  }

  private static Optional<Object> writeFunctionOf(Object rdd) {
    return Closures.ofOperator(rdd, WriteFilesExec.class);
  }
}
