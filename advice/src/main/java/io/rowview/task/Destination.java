package io.rowview.task;

import io.rowview.host.Private;
import io.rowview.report.TaskReport;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.execution.datasources.BasicWriteTaskStatsTracker;
import org.apache.spark.sql.execution.datasources.WriteJobDescription;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterable;

/** Where a task writes and how much, as Spark itself counts it, whether or not a patch runs. */
final class Destination {
  private final Object committer;
  private final String path;
  private final String jobUuid;
  private final String fileFormat;
  private final boolean partitioned;
  private @Nullable BasicWriteTaskStatsTracker tracker;

  Destination(WriteJobDescription description, Object committer) {
    this.committer = committer;
    path = description.path();
    // File names carry the commit protocol's id, which is not the description's.
    jobUuid =
        Private.optionalField(committer.getClass(), "jobId")
            .map(field -> Private.getNullable(field, committer))
            .map(String::valueOf)
            .orElseGet(description::uuid);
    String factory = description.outputWriterFactory().getClass().getName();
    fileFormat =
        Stream.of("hive", "parquet", "orc", "json", "csv", "text", "avro", "xml")
            .filter(format -> factory.toLowerCase(Locale.ROOT).contains("." + format + "."))
            .findFirst()
            .orElse(factory);
    partitioned =
        description.bucketSpec().isDefined()
            || !((Iterable<?>) Private.call(description, "partitionColumns")).isEmpty();
  }

  /** Only the writer that commits counts: others in the task write no file of the table. */
  void observe(Object dataWriter, Object itsCommitter) {
    if (tracker != null || itsCommitter != committer) {
      return;
    }
    var trackers = ((Iterable<?>) Private.call(dataWriter, "statsTrackers")).iterator();
    while (trackers.hasNext()) {
      if (trackers.next() instanceof BasicWriteTaskStatsTracker basic) {
        tracker = basic;
      }
    }
  }

  String fileFormat() {
    return fileFormat;
  }

  boolean isPartitioned() {
    return partitioned;
  }

  /** The arguments are the encoders' counts, for a write that Spark does not count. */
  TaskReport.Output output(long encodedRows, long encodedFiles) {
    return new TaskReport.Output(
        path,
        jobUuid,
        fileFormat,
        tracked("numRows").orElse(encodedRows),
        tracked("numSubmittedFiles").orElse(encodedFiles),
        tracked("numBytes").orElse(0L));
  }

  private Optional<Long> tracked(String counter) {
    return Optional.ofNullable(tracker)
        .map(basic -> Private.get(Private.field(BasicWriteTaskStatsTracker.class, counter), basic))
        .map(count -> ((Number) count).longValue());
  }
}
