package io.rowview.engine.write.statistics;

import io.rowview.engine.column.FileSink;
import io.rowview.engine.column.ObservedFile;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.read.RowGatherer;
import io.rowview.engine.task.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a table's trackers in one task. Only the task's thread calls it, while any thread
 * may write a file.
 */
public final class TaskStatistics {
  private final Task task;
  private final Shape data;
  private final List<StatisticsTracker> trackers;
  private final List<Statistic> wanted;
  private final Map<String, FileStatistics> open = new HashMap<>();

  public TaskStatistics(Task task, Shape data, List<StatisticsTracker> trackers) {
    this.task = task;
    this.data = data;
    this.trackers = trackers;
    this.wanted = trackers.stream().flatMap(tracker -> tracker.statistics().stream()).toList();
  }

  /** Returns what must wrap the sink of this file's data columns, before that has had a row. */
  public UnaryOperator<FileSink> begin(String path) {
    task.policy().table().ifPresent(table -> task.used(table.patch()));
    if (trackers.isEmpty()) {
      return UnaryOperator.identity();
    }
    FileStatistics gathered = new FileStatistics(data, wanted);
    open.put(path, gathered);
    List<UnaryOperator<FileSink>> watchers =
        trackers.stream().map(tracker -> tracker.watching(path)).toList();
    return sink -> {
      FileSink observed = sink.showEncodedTo(gathered) ? sink : gathering(sink, gathered);
      for (UnaryOperator<FileSink> watcher : watchers) {
        observed = watcher.apply(observed);
      }
      return observed;
    };
  }

  /** Tells the trackers of a file that has been closed, before they close it too. */
  public void end(String path) {
    FileStatistics gathered = open.remove(path);
    if (gathered == null || gathered.isEmpty()) {
      return;
    }
    for (StatisticsTracker tracker : trackers) {
      List<@Nullable Object> values = new ArrayList<>();
      tracker.statistics().forEach(statistic -> values.add(gathered.valueOf(statistic)));
      tracker.record(path, values);
    }
  }

  /** Spark's own writer makes no columns of its rows. */
  private FileSink gathering(FileSink sink, FileStatistics gathered) {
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
