package io.rowview.route;

import io.rowview.group.SortKeys;
import io.rowview.host.Closures;
import io.rowview.host.GeneratedStage;
import io.rowview.host.WriteJob;
import io.rowview.matrix.Patch;
import io.rowview.stage.PassThroughProof;
import io.rowview.stage.TopSort;
import io.rowview.task.Reason;
import io.rowview.task.Refusal;
import io.rowview.task.WriteTask;
import java.util.Optional;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.datasources.WriteJobDescription;
import org.apache.spark.sql.internal.SQLConf;
import scala.Function1;
import scala.Option;
import scala.collection.Iterator;

/**
 * Chooses how a task's input is read: as batches, grouped in place of Spark's sort, or as it is.
 */
final class Inputs {
  /**
   * Each batch costs some setting up. With six flat columns for Spark's Parquet writer, views ran
   * at 0.73 times stock's speed from batches of 2 rows, and level with it from 8 and from 32.
   */
  private static final int FEWEST_ROWS = 8;

  private final WriteTask task;
  private final WriteJob job;
  private final boolean concurrent;
  private final boolean knownConsumers;

  Inputs(WriteTask task, WriteJob job, Option<?> concurrentWriters) {
    this.task = task;
    this.job = job;
    this.concurrent = concurrentWriters.isDefined() && !job.fileKeys().isEmpty();
    Optional<Refusal> refusal =
        concurrent
            ? Refusal.of(Reason.CONCURRENT_WRITERS, "spark.sql.maxConcurrentOutputFileWriters")
            : Consumers.refusal(task, job);
    refusal.ifPresent(why -> task.declined(why, Patch.VIEWS, Patch.WRITERS));
    refusal.filter(why -> concurrent).ifPresent(why -> task.declined(why, Patch.GROUP));
    this.knownConsumers = refusal.isEmpty();
  }

  static void replaceEagerSort(Object writeFunction, RDD<?> parent) {
    Optional<Object> sortFunction = Closures.ofOperator(parent, SortExec.class);
    Optional<SortExec> sort = sortFunction.flatMap(f -> Closures.captured(f, SortExec.class));
    Optional<WriteJobDescription> description =
        Closures.captured(writeFunction, WriteJobDescription.class);
    Optional<?> concurrentWriters = Closures.captured(writeFunction, Option.class);
    Optional<WriteTask> task = WriteTask.current().filter(current -> current.allows(Patch.GROUP));
    if (sort.isEmpty()
        || description.isEmpty()
        || concurrentWriters.isEmpty()
        || task.isEmpty()
        || parent.getStorageLevel().isValid()) {
      return;
    }
    WriteJob job = new WriteJob(description.get());
    if (new Inputs(task.get(), job, (Option<?>) concurrentWriters.get()).mayGroup(sort.get())) {
      @SuppressWarnings("unchecked") // It is the function of the sort's mapPartitionsInternal.
      var stockSort = (Function1<Iterator<InternalRow>, Iterator<InternalRow>>) sortFunction.get();
      Closures.replaceFunction(
          parent, rows -> GroupedInput.ofRows(task.get(), job, sort.get(), rows, stockSort));
    }
  }

  Optional<Input> take(Iterator<InternalRow> rows) {
    if (concurrent || !(task.allows(Patch.VIEWS) || task.allows(Patch.GROUP))) {
      return Optional.empty();
    }
    Optional<GeneratedStage> stage = GeneratedStage.behind(rows);
    Optional<SortExec> sort =
        task.allows(Patch.GROUP) && !job.fileKeys().isEmpty()
            ? stage.flatMap(TopSort::of)
            : Optional.empty();
    if (sort.isPresent() && mayGroup(sort.get())) {
      return Optional.of(grouped(stage.orElseThrow(), sort.get()));
    }
    if (!job.fileKeys().isEmpty()) {
      task.declined(
          Patch.GROUP, Reason.NO_WRITE_SORT, "no sort of Spark's feeds the writer directly");
    }
    if (!mayTakeBatches()) {
      return Optional.empty();
    }
    if (viewsAreSlower()) {
      task.declined(Patch.VIEWS, Reason.VIEW_SLOWER, "batches of under " + FEWEST_ROWS + " rows");
      return Optional.empty();
    }
    Optional<Input> batches =
        stage.flatMap(
            s ->
                PassThroughProof.of(s, job.schema())
                    .map(passage -> new BatchInput(task, job, s, passage)));
    if (batches.isEmpty()) {
      declineBatches();
    }
    return batches;
  }

  private Input grouped(GeneratedStage stage, SortExec sort) {
    if (mayTakeBatches()) {
      Optional<TopSort.Batches> batches = TopSort.batchesBeneath(sort, job.schema());
      if (batches.isPresent()) {
        return GroupedInput.ofBatches(task, job, sort, stage, batches.get());
      }
      declineBatches();
    }
    return GroupedInput.ofStage(task, job, sort, stage);
  }

  private boolean mayTakeBatches() {
    return knownConsumers && task.allows(Patch.VIEWS);
  }

  private boolean viewsAreSlower() {
    boolean encoded =
        (job.isParquet() && task.allows(Patch.PARQUET)) || (job.isOrc() && task.allows(Patch.ORC));
    SQLConf conf = SQLConf.get();
    return !encoded
        && Math.min(conf.parquetVectorizedReaderBatchSize(), conf.orcVectorizedReaderBatchSize())
            < FEWEST_ROWS;
  }

  private boolean mayGroup(SortExec sort) {
    if (concurrent || job.fileKeys().isEmpty()) {
      return false;
    }
    Optional<Refusal> refusal =
        task.verifying() && !knownConsumers
            ? Refusal.of(Reason.UNVERIFIABLE, job.formatName())
            : SortKeys.refusal(sort, job);
    refusal.ifPresent(why -> task.declined(why, Patch.GROUP));
    return refusal.isEmpty();
  }

  private void declineBatches() {
    task.declined(Patch.VIEWS, Reason.NOT_PASS_THROUGH, "the stage does more than pass batches on");
  }
}
