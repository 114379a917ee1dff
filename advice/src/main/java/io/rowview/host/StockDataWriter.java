package io.rowview.host;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.BasicWriteTaskStatsTracker;
import org.apache.spark.sql.execution.datasources.DynamicPartitionDataSingleWriter;
import org.apache.spark.sql.execution.datasources.FileFormatDataWriter;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.SingleDirectoryDataWriter;
import org.apache.spark.sql.execution.datasources.WriteJobDescription;
import org.apache.spark.sql.execution.datasources.WriteTaskStatsTracker;
import scala.Function0;

/** Spark's writer of a task's files, of either kind that has one file open at a time. */
public final class StockDataWriter {

  /** From Spark 4.0 on. Before, the caller wraps every error. */
  private static final Optional<Method> ENRICH_ERROR =
      Arrays.stream(FileFormatDataWriter.class.getDeclaredMethods())
          .filter(method -> method.getName().equals("enrichWriteError"))
          .findFirst()
          .map(method -> Private.method(FileFormatDataWriter.class, method.getName(), 2));

  private final FileFormatDataWriter writer;
  private final List<WriteTaskStatsTracker> trackers;

  private StockDataWriter(FileFormatDataWriter writer) {
    this.writer = writer;
    this.trackers = Seqs.get(writer, "statsTrackers", WriteTaskStatsTracker.class);
  }

  public static Optional<StockDataWriter> of(Object writer) {
    return writer.getClass() == SingleDirectoryDataWriter.class
            || writer.getClass() == DynamicPartitionDataSingleWriter.class
        ? Optional.of(new StockDataWriter((FileFormatDataWriter) writer))
        : Optional.empty();
  }

  public static WriteJob jobOf(Object writer) {
    return new WriteJob((WriteJobDescription) Private.get(writer, "description"));
  }

  /** A write without partitions or buckets opens its first file before it has a row. */
  public Optional<OutputWriter> openFile() {
    return Optional.ofNullable(writer.currentWriter());
  }

  /** Has Spark close its file, name and open the one for this row, and write and count the row. */
  public void write(InternalRow row) {
    writer.writeWithMetrics(row, 0);
  }

  /** Counts rows that went into the open file past Spark. The trackers must be Spark's own. */
  public void count(long rows) {
    add(writer, "recordsInFile", rows);
    trackers.forEach(tracker -> add(tracker, "numRows", rows));
  }

  /** Takes the open file from Spark. Whoever closes it calls {@link #closed}. */
  public void disownFile() {
    writer.currentWriter_$eq(null);
  }

  public void closed(String path) {
    trackers.forEach(tracker -> tracker.closeFile(path));
  }

  /** What Spark throws when a file's writer fails. */
  public Throwable errorFor(String path, Throwable failure) {
    return errorOf(writer, path, failure);
  }

  public static Throwable errorOf(Object dataWriter, String path, Throwable failure) {
    Function0<String> file = () -> path;
    Function0<Object> failing =
        () -> {
          throw Private.rethrow(failure);
        };
    try {
      ENRICH_ERROR.ifPresent(enrich -> Private.run(enrich, dataWriter, file, failing));
      return failure;
    } catch (Throwable enriched) {
      return enriched;
    }
  }

  /** The class of a tracker that may look at rows. */
  public Optional<String> unknownTracker() {
    return ExactClass.firstOtherOf(trackers, BasicWriteTaskStatsTracker.class);
  }

  private static void add(Object owner, String counter, long amount) {
    Private.set(owner, counter, (Long) Private.get(owner, counter) + amount);
  }

  public TaskAttemptContext context() {
    return (TaskAttemptContext)
        Private.get(Private.field(FileFormatDataWriter.class, "taskAttemptContext"), writer);
  }
}
