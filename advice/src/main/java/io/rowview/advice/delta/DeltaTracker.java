package io.rowview.advice.delta;

import io.rowview.engine.host.Seqs;
import io.rowview.engine.write.statistics.Statistic;
import io.rowview.engine.write.statistics.StatisticsTracker;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.Serves;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.execution.datasources.WriteJobStatsTracker;
import org.apache.spark.sql.execution.datasources.WriteTaskStatsTracker;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/**
 * Delta's tracker of statistics, whose buffer for a file is overwritten. Delta's own code then cuts
 * long strings, and writes the JSON.
 */
@Serves(Patch.DELTA)
record DeltaTracker(
    WriteJobStatsTracker job, WriteTaskStatsTracker tracker, List<Aggregates.Slot> slots)
    implements StatisticsTracker {
  private static final String OF_JOB = DeltaAdvice.PACKAGE + "stats.DeltaJobStatisticsTracker";
  private static final Set<String> KINDS =
      Set.of(OF_JOB, DeltaAdvice.PACKAGE + "DeltaIdentityColumnStatsTracker");
  private static final HostField COLUMNS = HostField.of(OF_JOB, "dataCols");
  private static final HostField EXPRESSION = HostField.of(OF_JOB, "statsColExpr");
  private static final String OF_TASK = DeltaAdvice.PACKAGE + "stats.DeltaTaskStatisticsTracker";
  private static final HostField FUNCTIONS = HostField.of(OF_TASK, "aggregates");
  private static final HostField BUFFERS = HostField.of(OF_TASK, "submittedFiles");

  static Optional<String> obstacleIn(WriteJobStatsTracker job, StructType data) {
    if (!isKnown(job)) {
      return Optional.of(job.getClass().getName());
    }
    // Partition columns that go into files come last, and have no statistics.
    List<Attribute> columns = columnsOf(job);
    for (int i = 0; i < columns.size(); i++) {
      if (i == data.length()
          || !DataType.equalsStructurally(
              columns.get(i).dataType(), data.fields()[i].dataType(), true)) {
        return Optional.of("Delta's statistics are of other columns than its files");
      }
    }
    return Aggregates.in((Expression) EXPRESSION.get(job), columns)
        .unknown()
        .map(function -> "Delta's statistics need the " + function);
  }

  static Optional<StatisticsTracker> of(WriteJobStatsTracker job, WriteTaskStatsTracker task) {
    if (!isKnown(job) || task.getClass() != BUFFERS.owner()) {
      return Optional.empty();
    }
    // The job's tracker rewrites its expression for each task, and the task's lays out the buffer.
    Aggregates aggregates =
        new Aggregates(Seqs.toList(FUNCTIONS.get(task), AggregateFunction.class), columnsOf(job));
    return aggregates.unknown().isEmpty()
        ? Optional.of(new DeltaTracker(job, task, aggregates.slots()))
        : Optional.empty();
  }

  @Override
  public List<Statistic> statistics() {
    return slots.stream().map(Aggregates.Slot::statistic).toList();
  }

  @Override
  public void record(String path, List<@Nullable Object> values) {
    InternalRow buffer = bufferOf(path);
    for (int i = 0; i < slots.size(); i++) {
      buffer.update(slots.get(i).ordinal(), values.get(i));
    }
  }

  @Override
  public List<@Nullable Object> recorded(String path) {
    InternalRow buffer = bufferOf(path);
    List<@Nullable Object> values = new ArrayList<>();
    slots.forEach(slot -> values.add(buffer.get(slot.ordinal(), slot.type())));
    return values;
  }

  @Override
  public StatisticsTracker twinFor(String path) {
    WriteTaskStatsTracker twin = job.newTaskInstance();
    twin.newFile(path);
    return new DeltaTracker(job, twin, slots);
  }

  @Override
  public void show(String path, InternalRow row) {
    tracker.newRow(path, row);
  }

  @SuppressWarnings("unchecked") // The field's type is in Delta's fingerprint.
  private InternalRow bufferOf(String path) {
    return ((Function1<String, InternalRow>) BUFFERS.get(tracker)).apply(path);
  }

  private static boolean isKnown(WriteJobStatsTracker job) {
    return KINDS.contains(job.getClass().getName()) && COLUMNS.owner().isInstance(job);
  }

  private static List<Attribute> columnsOf(WriteJobStatsTracker job) {
    return Seqs.toList(COLUMNS.get(job), Attribute.class);
  }
}
