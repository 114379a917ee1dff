package io.rowview.advice.spark.write;

import io.rowview.engine.job.WriteJob;
import io.rowview.engine.route.PrunedFiles;
import io.rowview.engine.task.WriteTask;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.BaseDynamicPartitionDataWriter;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.WriteTaskStatsTracker;

/**
 * Stands in for a file's writer in a data writer that routes rows by itself. The advice on {@code
 * writeRecord} hands it whole rows, and it does that method's work.
 */
final class PrunedWriter extends OutputWriter implements Predicate<InternalRow> {
  /** The views of one data writer, if its write can have them. */
  static final class Maker {
    private final BaseDynamicPartitionDataWriter dataWriter;
    private final List<WriteTaskStatsTracker> trackers;
    private final Optional<PrunedFiles> files;

    Maker(
        WriteTask task, WriteJob job, BaseDynamicPartitionDataWriter dataWriter, boolean eligible) {
      this.dataWriter = dataWriter;
      this.trackers = DataWriters.trackers(dataWriter);
      this.files =
          eligible
              ? Optional.of(
                  new PrunedFiles(
                      task, job, DataWriters.context(dataWriter), dataWriter.getOutputRow()::apply))
              : Optional.empty();
    }

    /** The writer itself if it cannot be given views, or is another data writer's. */
    OutputWriter over(BaseDynamicPartitionDataWriter owner, OutputWriter writer) {
      return files
          .filter(unused -> owner == dataWriter)
          .flatMap(all -> all.over(writer))
          .<OutputWriter>map(file -> new PrunedWriter(this, writer.path(), file))
          .orElse(writer);
    }
  }

  private final Maker maker;
  private final String path;
  private final PrunedFiles.File file;

  private PrunedWriter(Maker maker, String path, PrunedFiles.File file) {
    this.maker = maker;
    this.path = path;
    this.file = file;
  }

  /** Returns that the row has been written and counted. */
  @Override
  public boolean test(InternalRow whole) {
    InternalRow written = file.writeDataOf(whole);
    for (WriteTaskStatsTracker tracker : maker.trackers) {
      tracker.newRow(path, written);
    }
    DataWriters.addRowsInFile(maker.dataWriter, 1);
    return true;
  }

  @Override
  public void write(InternalRow row) {
    file.sink().write(row);
  }

  @Override
  public void close() {
    file.sink().close();
  }

  @Override
  public String path() {
    return path;
  }
}
