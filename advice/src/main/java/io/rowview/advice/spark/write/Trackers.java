package io.rowview.advice.spark.write;

import io.rowview.engine.column.Shape;
import io.rowview.engine.write.Write;
import io.rowview.engine.write.WriteJob;
import io.rowview.engine.write.route.ViewEligibility;
import io.rowview.engine.write.statistics.StatisticsTracker;
import io.rowview.engine.write.statistics.TaskStatistics;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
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
 */
record Trackers(List<BasicWriteTaskStatsTracker> counters, TaskStatistics statistics) {
  /** Nothing unless the write can have views. A refusal is noted in the task. */
  static Optional<Trackers> ifEligible(Write write, WriteJob job, FileFormatDataWriter writer) {
    Optional<Refusal> refusal = ViewEligibility.refusal(write, job);
    if (refusal.isPresent()) {
      write.declinedRouting(refusal.get());
      return Optional.empty();
    }
    Shape data = Shape.of(job.dataSchema()).orElseThrow();
    // A data writer has one tracker for each of the job's, in their order.
    Iterator<WriteJobStatsTracker> ofJob =
        Descriptions.trackers(DataWriters.description(writer)).iterator();
    List<BasicWriteTaskStatsTracker> counters = new ArrayList<>();
    List<StatisticsTracker> ofTable = new ArrayList<>();

    for (WriteTaskStatsTracker tracker : DataWriters.trackers(writer)) {
      WriteJobStatsTracker maker = ofJob.next();
      if (tracker.getClass() == BasicWriteTaskStatsTracker.class) {
        counters.add((BasicWriteTaskStatsTracker) tracker);
        continue;
      }
      Optional<StatisticsTracker> known =
          Table.of(write.task()).flatMap(table -> table.trackerOf(maker, tracker));
      if (known.isEmpty()) {
        write.declinedRouting(new Refusal(Reason.UNKNOWN_TRACKER, tracker.getClass().getName()));
        return Optional.empty();
      }
      ofTable.add(write.decorators().tracker(known.get(), data));
    }
    return Optional.of(new Trackers(counters, new TaskStatistics(write.task(), data, ofTable)));
  }
}
