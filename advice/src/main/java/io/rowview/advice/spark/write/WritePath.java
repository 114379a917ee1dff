package io.rowview.advice.spark.write;

import io.rowview.advice.spark.rdd.Closures;
import io.rowview.advice.spark.scan.Scans;
import io.rowview.advice.spark.stage.EagerSort;
import io.rowview.advice.spark.stage.Feeds;
import io.rowview.advice.spark.version.SparkGeneration;
import io.rowview.engine.encode.Encoders;
import io.rowview.engine.format.EncodedFormat;
import io.rowview.engine.format.Format;
import io.rowview.engine.job.WriteJob;
import io.rowview.engine.plan.RowSource;
import io.rowview.engine.plan.SourcePlanner;
import io.rowview.engine.route.ViewEligibility;
import io.rowview.engine.task.OpenFiles;
import io.rowview.engine.task.WriteTask;
import io.rowview.engine.task.WriteTasks;
import io.rowview.matrix.Patch;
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
import scala.Option;
import scala.collection.Iterator;

/** Takes each step of Spark's write task to the engine. */
public final class WritePath {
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

  /**
   * Without whole-stage codegen, a scan and a sort have begun before the write task does. So they
   * are reached as the write's RDD is about to compute its parent.
   */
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
    SourcePlanner planner = planner(task.get(), description.get(), concurrentWriters.get());
    RDD<?> parent = Closures.parentOf(rdd);
    Optional<EagerSort> sort =
        task.get().allows(Patch.GROUP)
            ? EagerSort.of(feeds, parent).filter(found -> planner.mayGroup(found.sort()))
            : Optional.empty();
    if (planner.mayTakeBatches()) {
      Scans.prepare(sort.isPresent() ? Closures.parentOf(parent) : parent);
    }
    sort.ifPresent(
        found ->
            found.replaceWith(
                input -> {
                  // The sort would read its input now, and an error in that must arise here too.
                  RowSource grouped = planner.group(input);
                  grouped.hasRows();
                  return new TakenRows(grouped);
                }));
  }

  @SuppressWarnings("unchecked") // The advice passes the task's own argument.
  public Object takeInput(Object description, Object rows, Object concurrentWriters) {
    return tasks
        .current()
        .filter(task -> !(rows instanceof TakenRows))
        .flatMap(
            task ->
                planner(task, description, concurrentWriters)
                    .replaceSort(() -> feeds.topSort((Iterator<InternalRow>) rows)))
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
                task -> Stream.of(Patch.VIEWS, Patch.GROUP, Patch.WRITERS).anyMatch(task::allows));
    if (current.isEmpty()) {
      return false;
    }
    if (!SparkDataWriter.hasOneOpenFile(writer)) {
      if (rows instanceof TakenRows taken) {
        taken.source.confirmIfEmpty();
      }
      return false;
    }
    WriteTask task = current.get();
    WriteJob job = new SparkWriteJob(DataWriters.description(writer), formats);
    if (!admitsViews(task, job, writer)) {
      return false;
    }
    RowSource source =
        rows instanceof TakenRows taken
            ? taken.source
            : new SourcePlanner(task, job, false).inOrder((Iterator<InternalRow>) rows, feeds);
    source.writeAll(new SparkDataWriter(spark, writer));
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
    boolean known =
        owner.getClass() == DynamicPartitionDataConcurrentWriter.class
            || SparkDataWriter.hasOneOpenFile(dataWriter);
    return tasks
        .current()
        .filter(
            task ->
                known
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
    WriteJob job = new SparkWriteJob((WriteJobDescription) description, formats);
    return new SourcePlanner(task, job, ((Option<?>) concurrentWriters).isDefined());
  }

  private PrunedWriter.Maker prunedWriters(WriteTask task, BaseDynamicPartitionDataWriter writer) {
    WriteJob job = new SparkWriteJob(DataWriters.description(writer), formats);
    return new PrunedWriter.Maker(task, job, writer, admitsViews(task, job, writer));
  }

  /** A refusal is noted in the task. */
  private static boolean admitsViews(WriteTask task, WriteJob job, FileFormatDataWriter writer) {
    Optional<Refusal> refusal =
        ViewEligibility.refusal(task, job)
            .or(
                () ->
                    DataWriters.unknownTracker(writer)
                        .map(name -> new Refusal(Reason.UNKNOWN_TRACKER, name)));
    refusal.ifPresent(why -> task.declined(why, Patch.VIEWS, Patch.WRITERS));
    return refusal.isEmpty();
  }
}
