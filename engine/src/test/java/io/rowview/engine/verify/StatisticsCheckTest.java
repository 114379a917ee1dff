package io.rowview.engine.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.testing.Batches;
import io.rowview.engine.testing.FakeFile;
import io.rowview.engine.testing.FakeWrite;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.write.statistics.Statistic;
import io.rowview.engine.write.statistics.StatisticsTracker;
import io.rowview.engine.write.statistics.TaskStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.junit.jupiter.api.Test;

class StatisticsCheckTest extends Verified {
  private static final Shape DATA = Shape.of(FakeWrite.SCHEMA).orElseThrow();

  /** A table's tracker of the greatest {@code v}. It adds an error to the value that it is told. */
  private static final class Greatest implements StatisticsTracker {
    final Map<String, Long> values = new HashMap<>();
    long error;

    @Override
    public List<Statistic> statistics() {
      return List.of(new Statistic(Statistic.Measure.MAX, List.of(1)));
    }

    @Override
    public void record(String path, List<Object> told) {
      values.put(path, (Long) told.get(0) + error);
    }

    @Override
    public List<Object> recorded(String path) {
      return List.of(values.get(path));
    }

    @Override
    public StatisticsTracker twinFor(String path) {
      return new Greatest();
    }

    @Override
    public void show(String path, InternalRow row) {
      values.merge(path, row.getLong(1), Math::max);
    }
  }

  private final Greatest tracker = new Greatest();
  private final TaskStatistics statistics =
      new TaskStatistics(InTask.task(), DATA, List.of(decorators.tracker(tracker, DATA)));

  @Test
  void passesWhatTheTableWouldRecordOfEachOpenFile() {
    FileSink first = fileWith("first", 7, 9, 8);
    fileWith("second", 5, 3, 4).close();
    first.close();
    statistics.end("first");
    statistics.end("second");

    assertThat(tracker.values).isEqualTo(Map.of("first", 9L, "second", 5L));
  }

  @Test
  void catchesAnotherBound() {
    tracker.error = 1;
    fileWith("file", 1, 2, 3).close();
    assertCatches(
        () -> statistics.end("file"),
        "file",
        "the table's statistics have another value for the maximum of column v");
  }

  @Test
  void hidesNoErrorOfAFailedTaskBehindAMismatch() {
    tracker.error = 1;
    fileWith("file", 1, 2, 3).close();
    InTask.write().openFiles().noteFailure();
    assertThatCode(() -> statistics.end("file")).doesNotThrowAnyException();
  }

  @Test
  void comparesNoAbandonedFile() {
    tracker.error = 1;
    fileWith("file", 1, 2, 3).abandon();
    assertThatCode(() -> statistics.end("file")).doesNotThrowAnyException();
  }

  /** The first value comes as a row, and the others as a column. */
  private FileSink fileWith(String path, int first, int second, int third) {
    FileSink file = statistics.begin(path).apply(new FakeFile(FakeWrite.SCHEMA));
    file.write(FakeWrite.pairs(0, first).get(0));
    Batches.feedAtOnce(FakeWrite.SCHEMA, FakeWrite.pairs(0, second, 0, third), file);
    return file;
  }
}
