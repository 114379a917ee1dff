package io.rowview.engine.write.statistics;

import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.read.RowGatherer;
import io.rowview.engine.task.WriteTask;
import io.rowview.engine.verify.Mismatch;
import io.rowview.engine.view.RowView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a table's trackers in one task. Only the task's thread calls it, while any thread
 * may write a file.
 */
public final class TaskStatistics {
  private final WriteTask task;
  private final Shape data;
  private final List<StatisticsTracker> trackers;
  private final List<Statistic> wanted;
  private final Map<String, File> open = new HashMap<>();

  public TaskStatistics(WriteTask task, Shape data, List<StatisticsTracker> trackers) {
    this.task = task;
    this.data = data;
    this.trackers = trackers;
    this.wanted = trackers.stream().flatMap(tracker -> tracker.statistics().stream()).toList();
  }

  /** Returns what must wrap the sink of this file's data columns, before that has had a row. */
  public UnaryOperator<FileSink> begin(String path) {
    task.table().ifPresent(table -> task.used(table.patch()));
    if (trackers.isEmpty()) {
      return UnaryOperator.identity();
    }
    File file = new File(path);
    open.put(path, file);
    return file::over;
  }

  /**
   * Tells the trackers of a file that has been closed, before they close it too. Throws if {@code
   * verify} finds a difference.
   */
  public void end(String path) {
    File file = open.remove(path);
    if (file == null || file.gathered.isEmpty()) {
      return;
    }
    for (int i = 0; i < trackers.size(); i++) {
      StatisticsTracker tracker = trackers.get(i);
      List<@Nullable Object> values = new ArrayList<>();
      tracker.statistics().forEach(statistic -> values.add(file.gathered.valueOf(statistic)));
      tracker.record(path, values);
      if (file.comparable && !task.openFiles().hasFailed()) {
        compare(path, tracker, file.twins.get(i));
      }
    }
  }

  private void compare(String path, StatisticsTracker tracker, StatisticsTracker twin) {
    List<@Nullable Object> ours = tracker.recorded(path);
    List<@Nullable Object> stock = twin.recorded(path);
    for (int i = 0; i < stock.size(); i++) {
      if (!Objects.equals(ours.get(i), stock.get(i))) {
        throw Mismatch.of(
            path,
            "the table's statistics have another value for "
                + tracker.statistics().get(i).describe(data));
      }
    }
  }

  private final class File {
    final String path;
    final FileStatistics gathered = new FileStatistics(data, wanted);
    final List<StatisticsTracker> twins;
    boolean comparable;

    File(String path) {
      this.path = path;
      this.twins =
          task.verifying()
              ? trackers.stream().map(tracker -> tracker.twinFor(path)).toList()
              : List.of();
    }

    FileSink over(FileSink sink) {
      FileSink observed = sink.showEncodedTo(gathered) ? sink : gathering(sink);
      return twins.isEmpty()
          ? observed
          : new ObservedFile(
              observed,
              RowView.rowByRow(row -> twins.forEach(twin -> twin.show(path, row))),
              () -> comparable = true,
              () -> {});
    }

    /** Spark's own writer makes no columns of its rows. */
    private FileSink gathering(FileSink sink) {
      RowGatherer gatherer = new RowGatherer(data, gathered, task.budget());
      RowSink observer =
          RowSink.of(
              (columns, from, to) -> {
                gatherer.flush();
                gathered.write(columns, from, to);
              },
              gatherer::add);
      return new ObservedFile(sink, observer, gatherer::flush, gatherer::close);
    }
  }
}
