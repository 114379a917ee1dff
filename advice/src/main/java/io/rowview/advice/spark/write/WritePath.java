package io.rowview.advice.spark.write;

import io.rowview.advice.spark.version.SparkGeneration;
import io.rowview.engine.format.EncodedFormat;
import io.rowview.engine.format.Format;
import io.rowview.engine.plan.RowSource;
import io.rowview.engine.plan.SourcePlanner;
import io.rowview.engine.task.OpenFiles;
import io.rowview.engine.task.WriteTask;
import io.rowview.engine.task.WriteTasks;
import io.rowview.engine.write.encode.Encoders;
import io.rowview.engine.write.job.WriteJob;
import io.rowview.engine.write.route.ViewEligibility;
import io.rowview.matrix.Patch;
import io.rowview.plan.rdd.Closures;
import io.rowview.plan.stage.Feeds;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.BaseDynamicPartitionDataWriter;
import org.apache.spark.sql.execution.datasources.DynamicPartitionDataConcurrentWriter;
import org.apache.spark.sql.execution.datasources.FileFormatDataWriter;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.WriteFilesExec;
import org.apache.spark.sql.execution.datasources.WriteJobDescription;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.Iterator;

/** Takes each step of Spark's write task to the engine. */
public final class WritePath {
  private static final class ExpectedWrite {
    @Nullable SourcePlanner planner;
  }

  private final WriteTasks tasks;
  private final SparkGeneration spark;
  private final List<Format> formats;
  private final Feeds feeds;

  public WritePath(WriteTasks tasks, SparkGeneration spark, List<Format> formats) {
    this.tasks = tasks;
    this.spark = spark;
    this.formats = formats;
    this.feeds = new Feeds(spark);
  }

  /** The function of the RDD that writes files, if this is that RDD. */
  public static Optional<Object> writeFunctionOf(Object rdd) {
    return Closures.ofOperator(rdd, WriteFilesExec.class);
  }

  /** The RDD that writes files is about to compute its parent. */
  public void prepareRdds(Object rdd, Object writeFunction) {
    Optional<WriteTask> task =
        tasks
            .current()
            .filter(current -> current.allows(Patch.GROUP) || current.allows(Patch.VIEWS));
    Optional<WriteJobDescription> description =
        Closures.captured(writeFunction, WriteJobDescription.class);
    Optional<?> concurrentWriters = Closures.captured(writeFunction, Option.class);
    if (task.isEmpty() || description.isEmpty() || concurrentWriters.isEmpty()) {
      return;
    }
    new FeedingRdds(
            task.get(), planner(task.get(), description.get(), concurrentWriters.get()), feeds)
        .prepare(Closures.parentOf(rdd));
  }

  public static boolean isTableWrite(WriteTasks tasks) {
    return tasks.begun().flatMap(WriteTask::table).isPresent();
  }

  /** A table format has no RDD that writes, so its write is noted as the task is deserialized. */
  public void expectTableWrite(Object description, Object concurrentWriters) {
    tasks
        .begun()
        .filter(task -> task.table().isPresent())
        .ifPresent(
            task ->
                task.state(ExpectedWrite.class, ExpectedWrite::new).planner =
                    planner(task, description, concurrentWriters));
  }

  /** The task must be {@linkplain #isTableWrite a table's}. Only its first RDD counts. */
  public void prepareTableRdds(Object rdd) {
    WriteTask task = tasks.begun().orElseThrow();
    ExpectedWrite expected = task.state(ExpectedWrite.class, ExpectedWrite::new);
    SourcePlanner planner = expected.planner;
    expected.planner = null;
    if (planner != null) {
      new FeedingRdds(task, planner, feeds).prepare((RDD<?>) rdd, Table.of(task).orElseThrow());
    }
  }

  @SuppressWarnings("unchecked") // The advice passes the task's own argument.
  public Object takeInput(Object description, Object rows, Object concurrentWriters) {
    return tasks
        .current()
        .filter(task -> !(rows instanceof TakenRows) && !task.writesStockTable())
        .flatMap(
            task ->
                planner(task, description, concurrentWriters)
                    .replaceSort(() -> feeds.topSort((Iterator<InternalRow>) rows, task)))
        .<Object>map(TakenRows::new)
        .orElse(rows);
  }

  @SuppressWarnings("unchecked") // The advice passes the data writer's own argument.
  public boolean writeAll(Object dataWriter, Object rows) {
    FileFormatDataWriter writer = (FileFormatDataWriter) dataWriter;
    Optional<WriteTask> current =
        tasks
            .current()
            .filter(
                task ->
                    task.table().isPresent()
                        || Stream.of(Patch.VIEWS, Patch.GROUP, Patch.WRITERS)
                            .anyMatch(task::allows));
    if (current.isEmpty()) {
      return false;
    }
    WriteTask task = current.get();
    if (!SparkDataWriter.hasOneOpenFile(task, writer)) {
      if (rows instanceof TakenRows taken) {
        taken.source.confirmIfEmpty();
      }
      if (writer instanceof DynamicPartitionDataConcurrentWriter && !task.allows(Patch.VIEWS)) {
        task.declinedRouting(new Refusal(Reason.CONCURRENT_WRITERS, "they need the views patch"));
      }
      return false;
    }
    WriteJob job = jobOf(task, DataWriters.description(writer));
    Optional<Trackers> trackers = trackersIfEligible(task, job, writer);
    if (trackers.isEmpty()) {
      return false;
    }
    RowSource source =
        rows instanceof TakenRows taken
            ? taken.source
            : new SourcePlanner(task, job, false).inOrder((Iterator<InternalRow>) rows, feeds);
    source.writeAll(new SparkDataWriter(spark, writer, trackers.get()));
    return true;
  }

  public void fileOpened(Object opened, Object[] arguments) {
    OutputWriter writer = (OutputWriter) opened;
    for (Format format : formats) {
      if (format instanceof EncodedFormat encoded && encoded.isBasedOn(writer)) {
        tasks.current().ifPresent(task -> Encoders.offer(task, encoded, writer, arguments));
      }
    }
  }

  /** The router's files do not come this way, since Spark only names them. */
  public Object partitionFileOpened(Object owner, Object opened) {
    BaseDynamicPartitionDataWriter dataWriter = (BaseDynamicPartitionDataWriter) owner;
    OutputWriter writer = (OutputWriter) opened;

    return tasks
        .current()
        .filter(
            task ->
                (DataWriters.isOfKind(task, dataWriter, DynamicPartitionDataConcurrentWriter.class)
                        || SparkDataWriter.hasOneOpenFile(task, dataWriter))
                    && task.allows(Patch.VIEWS)
                    && formats.stream().anyMatch(format -> format.isWrittenBy(writer)))
        .map(
            task ->
                task.state(PrunedWriter.Maker.class, () -> prunedWriters(task, dataWriter))
                    .over(dataWriter, writer))
        .orElse(writer);
  }

  public Throwable firstErrorOfLoop(Object dataWriter, Throwable thrown) {
    return earlierFailure()
        .map(
            failure ->
                spark.errorOf((FileFormatDataWriter) dataWriter, failure.path(), failure.cause()))
        .orElse(thrown);
  }

  public Throwable firstErrorOfTask(Throwable thrown) {
    return earlierFailure().map(OpenFiles.Failure::cause).orElse(thrown);
  }

  private Optional<OpenFiles.Failure> earlierFailure() {
    return tasks.begun().flatMap(task -> task.openFiles().earlierFailure());
  }

  private SourcePlanner planner(WriteTask task, Object description, Object concurrentWriters) {
    WriteJob job = jobOf(task, (WriteJobDescription) description);
    return new SourcePlanner(task, job, ((Option<?>) concurrentWriters).isDefined());
  }

  private PrunedWriter.Maker prunedWriters(WriteTask task, BaseDynamicPartitionDataWriter writer) {
    WriteJob job = jobOf(task, DataWriters.description(writer));
    return new PrunedWriter.Maker(task, job, writer, trackersIfEligible(task, job, writer));
  }

  private WriteJob jobOf(WriteTask task, WriteJobDescription description) {
    return new SparkWriteJob(description, formats, Table.of(task));
  }

  /** A refusal is noted in the task. */
  private static Optional<Trackers> trackersIfEligible(
      WriteTask task, WriteJob job, FileFormatDataWriter writer) {
    Optional<Refusal> refusal = ViewEligibility.refusal(task, job);
    if (refusal.isPresent()) {
      task.declinedRouting(refusal.get());
      return Optional.empty();
    }
    Trackers trackers = Trackers.of(task, job, writer);
    trackers
        .unknown()
        .ifPresent(name -> task.declinedRouting(new Refusal(Reason.UNKNOWN_TRACKER, name)));
    return trackers.unknown().isEmpty() ? Optional.of(trackers) : Optional.empty();
  }
}
