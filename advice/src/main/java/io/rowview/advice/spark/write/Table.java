package io.rowview.advice.spark.write;

import io.rowview.engine.task.TableFormat;
import io.rowview.engine.task.Task;
import io.rowview.engine.write.statistics.StatisticsTracker;
import io.rowview.plan.rdd.OperatorRows;
import java.util.Optional;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.datasources.WriteJobStatsTracker;
import org.apache.spark.sql.execution.datasources.WriteTaskStatsTracker;
import org.apache.spark.sql.types.StructType;

/**
 * What Spark's write path asks of a table format that uses Spark's data writers, once the task
 * allows its patch.
 */
public interface Table extends TableFormat {
  static Optional<Table> of(Task task) {
    return task.policy().table().filter(Table.class::isInstance).map(Table.class::cast);
  }

  @Override
  default boolean takesWriterThreads() {
    return true;
  }

  /** Why the engine cannot stand in for a tracker of a write with these data columns, in words. */
  Optional<String> obstacleIn(WriteJobStatsTracker tracker, StructType data);

  /**
   * The task's part of a tracker without obstacles; nothing if that is not of the expected class.
   */
  Optional<StatisticsTracker> trackerOf(WriteJobStatsTracker job, WriteTaskStatsTracker task);

  /**
   * Nothing unless the RDD is that of one of the table's own operators, whose work can be done on
   * columns.
   */
  Optional<OperatorRows.Shortcut> shortcutThrough(RDD<?> rdd);
}
