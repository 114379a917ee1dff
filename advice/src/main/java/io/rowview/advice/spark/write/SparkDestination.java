package io.rowview.advice.spark.write;

import io.rowview.engine.write.Destination;
import io.rowview.matrix.Patch;
import io.rowview.reflect.DynamicMembers;
import io.rowview.report.TaskReport;
import io.rowview.report.TypeWeight;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.spark.sql.execution.datasources.BasicWriteTaskStatsTracker;
import org.apache.spark.sql.execution.datasources.FileFormatDataWriter;
import org.apache.spark.sql.execution.datasources.WriteJobDescription;
import org.apache.spark.sql.execution.datasources.WriteTaskStatsTracker;
import org.jspecify.annotations.Nullable;

/** The folder in Spark's description of a write, and the counts of Spark's own tracker. */
final class SparkDestination implements Destination {
  /** Each is a package in the name of its factory. Hive's come first, since it has ORC too. */
  private static final List<String> FORMATS =
      Stream.of(
              Stream.of("hive"),
              Patch.ofKind(Patch.Kind.ENCODER).stream().map(Patch::id),
              Stream.of("text", "xml"))
          .flatMap(names -> names)
          .toList();

  private final WriteJobDescription description;
  private final Object committer;
  private final String path;
  private final String jobUuid;
  private final String fileFormat;
  private final boolean partitioned;
  private @Nullable BasicWriteTaskStatsTracker tracker;

  SparkDestination(WriteJobDescription description, Object committer) {
    this.description = description;
    this.committer = committer;
    path = description.path();
    // File names carry the commit protocol's id, which is not the description's.
    jobUuid =
        DynamicMembers.field(committer, "jobId").map(String::valueOf).orElseGet(description::uuid);
    String factory = description.outputWriterFactory().getClass().getName();
    fileFormat =
        FORMATS.stream()
            .filter(format -> factory.toLowerCase(Locale.ROOT).contains("." + format + "."))
            .findFirst()
            .orElse(factory);
    partitioned =
        description.bucketSpec().isDefined()
            || !Descriptions.partitionColumns(description).isEmpty();
  }

  /** Only the writer that commits counts: others in the task write no file of the table. */
  void observe(Object dataWriter, Object itsCommitter) {
    if (tracker != null || itsCommitter != committer) {
      return;
    }
    for (WriteTaskStatsTracker each : DataWriters.trackers((FileFormatDataWriter) dataWriter)) {
      if (each instanceof BasicWriteTaskStatsTracker basic) {
        tracker = basic;
      }
    }
  }

  @Override
  public String fileFormat() {
    return fileFormat;
  }

  @Override
  public boolean isPartitioned() {
    return partitioned;
  }

  @Override
  public double valuesPerRow() {
    return Descriptions.dataColumns(description).stream()
        .mapToDouble(column -> TypeWeight.of(column.dataType().catalogString()))
        .sum();
  }

  @Override
  public TaskReport.Output output(long encodedRows, long encodedFiles) {
    DataWriters.Counts counts =
        tracker == null
            ? new DataWriters.Counts(encodedRows, encodedFiles, 0)
            : DataWriters.counts(tracker);
    return new TaskReport.Output(
        path, jobUuid, fileFormat, counts.rows(), counts.files(), counts.bytes());
  }
}
