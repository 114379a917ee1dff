package io.rowview.advice.spark.write;

import io.rowview.engine.column.Shape;
import io.rowview.engine.task.WriteTask;
import io.rowview.engine.write.job.WriteJob;
import io.rowview.engine.write.statistics.StatisticsTracker;
import io.rowview.engine.write.statistics.TaskStatistics;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.execution.datasources.BasicWriteTaskStatsTracker;
import org.apache.spark.sql.execution.datasources.FileFormatDataWriter;
import org.apache.spark.sql.execution.datasources.WriteJobStatsTracker;
import org.apache.spark.sql.execution.datasources.WriteTaskStatsTracker;

/**
 * The trackers of a data writer.
 *
 * @param counters Spark's own, which only count rows
 * @param unknown the class of one that may look at rows, and that nothing stands in for
 */
record Trackers(
    List<BasicWriteTaskStatsTracker> counters,
    TaskStatistics statistics,
    Optional<String> unknown) {
  /** The write must be {@linkplain ViewEligibility eligible}. */
  static Trackers of(WriteTask task, WriteJob job, FileFormatDataWriter writer) {
    // A data writer has one tracker for each of the job's, in their order.
    Iterator<WriteJobStatsTracker> ofJob =
        Descriptions.trackers(DataWriters.description(writer)).iterator();
    List<BasicWriteTaskStatsTracker> counters = new ArrayList<>();
    List<StatisticsTracker> ofTable = new ArrayList<>();
    List<String> unknown = new ArrayList<>();
    for (WriteTaskStatsTracker tracker : DataWriters.trackers(writer)) {
      WriteJobStatsTracker maker = ofJob.next();
      if (tracker.getClass() == BasicWriteTaskStatsTracker.class) {
        counters.add((BasicWriteTaskStatsTracker) tracker);
      } else {
        Table.of(task)
            .flatMap(table -> table.trackerOf(maker, tracker))
            .ifPresentOrElse(ofTable::add, () -> unknown.add(tracker.getClass().getName()));
      }
    }
    return new Trackers(
        counters,
        new TaskStatistics(task, Shape.of(job.dataSchema()).orElseThrow(), ofTable),
        unknown.stream().findFirst());
  }
}
