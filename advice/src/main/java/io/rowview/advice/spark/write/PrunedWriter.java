package io.rowview.advice.spark.write;

import io.rowview.engine.write.Write;
import io.rowview.engine.write.WriteJob;
import io.rowview.engine.write.route.PrunedFiles;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.BaseDynamicPartitionDataWriter;
import org.apache.spark.sql.execution.datasources.BasicWriteTaskStatsTracker;
import org.apache.spark.sql.execution.datasources.OutputWriter;

/**
 * Stands in for a file's writer in a data writer that routes rows by itself. The advice on {@code
 * writeRecord} hands it whole rows, and it does that method's work.
 */
final class PrunedWriter extends OutputWriter implements Predicate<InternalRow> {
  /** The views of one data writer, if its write can have them. */
  static final class Maker {
    private final BaseDynamicPartitionDataWriter dataWriter;
    private final List<BasicWriteTaskStatsTracker> counters;
    private final Optional<PrunedFiles> files;

    /** There are trackers only if the write can have views. */
    Maker(
        Write write,
        WriteJob job,
        BaseDynamicPartitionDataWriter dataWriter,
        Optional<Trackers> trackers) {
      this.dataWriter = dataWriter;
      this.counters = trackers.map(Trackers::counters).orElse(List.of());
      this.files =
          trackers.map(
              known ->
                  new PrunedFiles(
                      write,
                      job,
                      DataWriters.context(dataWriter),
                      known.statistics(),
                      dataWriter.getOutputRow()::apply));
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
    for (BasicWriteTaskStatsTracker counter : maker.counters) {
      counter.newRow(path, written);
    }
    DataWriters.addRowsInFile(maker.dataWriter, 1);
    return true;
  }

  @Override
  public void write(InternalRow row) {
    file.write(row);
  }

  @Override
  public void close() {
    file.close();
  }

  @Override
  public String path() {
    return path;
  }
}
