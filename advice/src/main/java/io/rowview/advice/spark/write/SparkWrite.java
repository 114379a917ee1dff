package io.rowview.advice.spark.write;

import io.rowview.advice.spark.version.SparkGeneration;
import io.rowview.engine.format.Format;
import io.rowview.engine.source.Source;
import io.rowview.engine.source.SourceRows;
import io.rowview.engine.task.Task;
import io.rowview.engine.write.Write;
import io.rowview.engine.write.WriteJob;
import io.rowview.engine.write.input.SortReplacer;
import io.rowview.engine.write.input.WritePlanner;
import io.rowview.matrix.Patch;
import io.rowview.plan.stage.Sources;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.BaseDynamicPartitionDataWriter;
import org.apache.spark.sql.execution.datasources.DynamicPartitionDataConcurrentWriter;
import org.apache.spark.sql.execution.datasources.FileFormatDataWriter;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.WriteJobDescription;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;

/**
 * One task's write, from Spark's first sign of it to its last row. Only the task's thread calls it.
 */
final class SparkWrite {
  private final Write write;
  private final Task task;
  private final SparkGeneration spark;
  private final Function<WriteJobDescription, WriteJob> jobs;
  private final Sources sources;
  private final IdentityHashMap<WriteJobDescription, WritePlanner> planners =
      new IdentityHashMap<>();
  private @Nullable FeedingRdds coming;
  private PrunedWriter.@Nullable Maker prunedWriters;

  SparkWrite(Write write, SparkGeneration spark, Function<Object, List<Format>> formats) {
    this.write = write;
    this.task = write.task();
    this.spark = spark;
    this.jobs =
        description ->
            new SparkWriteJob(
                description, formats.apply(description.outputWriterFactory()), Table.of(task));
    this.sources = new Sources(task, spark, write.decorators());
  }

  /** The next RDD that the task computes feeds Spark's data writer for this description. */
  void expect(WriteJobDescription description, boolean concurrentWriters, boolean isPlanned) {
    WritePlanner planner = plannerOf(description, concurrentWriters);
    coming = new FeedingRdds(write, sources, planner.sorts(), planner.takesBatches(), isPlanned);
  }

  /** The same for a table format's own data writer. */
  void expectV2() {
    coming = new FeedingRdds(write, sources, Optional.empty(), true, false);
  }

  void beforeCompute(RDD<?> rdd) {
    FeedingRdds expected = coming;
    coming = null;
    if (expected != null) {
      expected.prepare(rdd);
    }
  }

  /** Returns the iterator that Spark's write task is to use. */
  Iterator<InternalRow> takeInput(
      WriteJobDescription description, Iterator<InternalRow> rows, boolean concurrentWriters) {
    Optional<SortReplacer> sorts = plannerOf(description, concurrentWriters).sorts();
    if (sorts.isEmpty() || !task.allows(Patch.GROUP)) {
      return rows;
    }
    Source source = sources.behind(rows);
    Source arranged = sorts.get().orStandIn(source);
    return arranged == source ? rows : new SourceRows(arranged);
  }

  /** The same for a V2 write task. */
  V2Input takeV2Input(Iterator<InternalRow> rows) {
    return new V2Input(write, SortReplacer.keepingOrder(write).orStandIn(sources.behind(rows)));
  }

  /** Returns whether every row has been written, and every file closed. */
  boolean writeAll(FileFormatDataWriter writer, Iterator<InternalRow> rows) {
    if (!SparkDataWriter.hasOneOpenFile(task, writer)) {
      if (writer instanceof DynamicPartitionDataConcurrentWriter && !task.allows(Patch.VIEWS)) {
        write.declinedRouting(new Refusal(Reason.CONCURRENT_WRITERS, "they need the views patch"));
      }
      return false;
    }
    WriteJobDescription description = DataWriters.description(writer);
    Optional<Trackers> trackers = Trackers.ifEligible(write, jobs.apply(description), writer);
    if (trackers.isEmpty()) {
      return false;
    }
    plannerOf(description, false)
        .writeAll(sources.allowedBehind(rows), new SparkDataWriter(spark, writer, trackers.get()));
    return true;
  }

  /** The writer itself if it cannot be given views. */
  OutputWriter pruned(BaseDynamicPartitionDataWriter dataWriter, OutputWriter writer) {
    if (prunedWriters == null) {
      WriteJob job = jobs.apply(DataWriters.description(dataWriter));
      prunedWriters =
          new PrunedWriter.Maker(
              write, job, dataWriter, Trackers.ifEligible(write, job, dataWriter));
    }
    return prunedWriters.over(dataWriter, writer);
  }

  private WritePlanner plannerOf(WriteJobDescription description, boolean concurrentWriters) {
    return planners.computeIfAbsent(
        description, unused -> new WritePlanner(write, jobs.apply(description), concurrentWriters));
  }
}
