package io.rowview.engine.verify;

import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.ObservedFile;
import io.rowview.engine.column.Shape;
import io.rowview.engine.view.RowView;
import io.rowview.engine.write.OpenFiles;
import io.rowview.engine.write.statistics.Statistic;
import io.rowview.engine.write.statistics.StatisticsTracker;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/** Has a second tracker of the table's look at every row of each file, and compares the results. */
final class StatisticsCheck implements StatisticsTracker {
  private final StatisticsTracker tracker;
  private final Shape data;
  private final OpenFiles openFiles;

  /** The second trackers of the files that have been closed whole. */
  private final Map<String, StatisticsTracker> twins = new ConcurrentHashMap<>();

  StatisticsCheck(StatisticsTracker tracker, Shape data, OpenFiles openFiles) {
    this.tracker = tracker;
    this.data = data;
    this.openFiles = openFiles;
  }

  @Override
  public UnaryOperator<FileSink> watching(String path) {
    StatisticsTracker twin = tracker.twinFor(path);
    return file ->
        new ObservedFile(
            file,
            RowView.rowByRow(row -> twin.show(path, row)),
            () -> twins.put(path, twin),
            () -> {});
  }

  @Override
  public void record(String path, List<@Nullable Object> values) {
    tracker.record(path, values);
    StatisticsTracker twin = twins.remove(path);
    if (twin == null || openFiles.hasFailed()) {
      return;
    }
    List<@Nullable Object> ours = tracker.recorded(path);
    List<@Nullable Object> stock = twin.recorded(path);
    for (int i = 0; i < stock.size(); i++) {
      if (!Objects.equals(ours.get(i), stock.get(i))) {
        throw Mismatch.of(
            path,
            "the table's statistics have another value for " + statistics().get(i).describe(data));
      }
    }
  }

  @Override
  public List<Statistic> statistics() {
    return tracker.statistics();
  }

  @Override
  public List<@Nullable Object> recorded(String path) {
    return tracker.recorded(path);
  }

  @Override
  public StatisticsTracker twinFor(String path) {
    return tracker.twinFor(path);
  }

  @Override
  public void show(String path, InternalRow row) {
    tracker.show(path, row);
  }
}
