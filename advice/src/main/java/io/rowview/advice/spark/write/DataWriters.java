package io.rowview.advice.spark.write;

import io.rowview.engine.host.Seqs;
import io.rowview.engine.task.Task;
import io.rowview.matrix.Patch;
import io.rowview.reflect.HostField;
import io.rowview.reflect.HostMethod;
import io.rowview.reflect.Serves;
import java.util.List;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.execution.datasources.BaseDynamicPartitionDataWriter;
import org.apache.spark.sql.execution.datasources.BasicWriteTaskStatsTracker;
import org.apache.spark.sql.execution.datasources.FileFormatDataWriter;
import org.apache.spark.sql.execution.datasources.SingleDirectoryDataWriter;
import org.apache.spark.sql.execution.datasources.WriteJobDescription;
import org.apache.spark.sql.execution.datasources.WriteTaskStatsTracker;

/** The private members of Spark's data writers and of their tracker. */
@Serves({Patch.VIEWS, Patch.GROUP, Patch.WRITERS, Patch.DELTA})
final class DataWriters {
  private static final HostMethod TRACKERS =
      HostMethod.of(FileFormatDataWriter.class, "statsTrackers");
  private static final HostField CONTEXT =
      HostField.of(FileFormatDataWriter.class, "taskAttemptContext");
  private static final HostField FLAT_JOB =
      HostField.of(SingleDirectoryDataWriter.class, "description");
  private static final HostField FLAT_ROWS =
      HostField.of(SingleDirectoryDataWriter.class, "recordsInFile");
  private static final HostField PARTITIONED_JOB =
      HostField.of(BaseDynamicPartitionDataWriter.class, "description");
  private static final HostField ROWS = HostField.of(BasicWriteTaskStatsTracker.class, "numRows");
  private static final HostField FILES =
      HostField.of(BasicWriteTaskStatsTracker.class, "numSubmittedFiles");
  private static final HostField BYTES = HostField.of(BasicWriteTaskStatsTracker.class, "numBytes");

  /** What Spark's own tracker has counted so far. */
  record Counts(long rows, long files, long bytes) {}

  private DataWriters() {}

  static List<WriteTaskStatsTracker> trackers(FileFormatDataWriter writer) {
    return Seqs.toList(TRACKERS.call(writer), WriteTaskStatsTracker.class);
  }

  /**
   * Whether the writer is of this class of Spark's, or of a subclass that the task's table format
   * vouches for.
   */
  static boolean isOfKind(Task task, FileFormatDataWriter writer, Class<?> kind) {
    return kind.isInstance(writer) && task.policy().takesFor(kind, writer.getClass().getName());
  }

  /** Has the data writer do what it does once a file is closed. It must have none open. */
  static void release(FileFormatDataWriter writer, String path) {
    writer.currentWriter_$eq(new RowlessWriter(path));
    writer.releaseCurrentWriter();
  }

  static TaskAttemptContext context(FileFormatDataWriter writer) {
    return (TaskAttemptContext) CONTEXT.get(writer);
  }

  static WriteJobDescription description(FileFormatDataWriter writer) {
    return (WriteJobDescription)
        (writer instanceof SingleDirectoryDataWriter ? FLAT_JOB : PARTITIONED_JOB).get(writer);
  }

  static void addRowsInFile(FileFormatDataWriter writer, long rows) {
    if (writer instanceof BaseDynamicPartitionDataWriter partitioning) {
      partitioning.recordsInFile_$eq(partitioning.recordsInFile() + rows);
    } else {
      FLAT_ROWS.addLong(writer, rows);
    }
  }

  static void addRows(BasicWriteTaskStatsTracker tracker, long rows) {
    ROWS.addLong(tracker, rows);
  }

  static Counts counts(BasicWriteTaskStatsTracker tracker) {
    return new Counts(number(ROWS, tracker), number(FILES, tracker), number(BYTES, tracker));
  }

  private static long number(HostField counter, BasicWriteTaskStatsTracker tracker) {
    return ((Number) counter.get(tracker)).longValue();
  }
}
