package io.rowview.summary;

import io.rowview.measure.Experiment;
import io.rowview.report.TaskReport;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The sum of many task reports. A task that did not succeed is counted, and adds nothing else. One
 * that wrote no file adds only to the measurement.
 */
public final class Tally {
  /** A set of patches, on one kind of input. */
  public record Route(List<String> patches, boolean batches) {
    /** As settings and counters know the patches. */
    String ids() {
      return patches.isEmpty() ? "stock" : String.join("+", patches);
    }

    String source() {
      return batches ? "batches" : "rows";
    }
  }

  private final Map<Route, Amounts> routes = new HashMap<>();
  private final Losses losses = new Losses();
  private final Experiment experiment = new Experiment();
  private final Map<String, Long> millis = new TreeMap<>();
  private long failedTasks;
  private long verifiedTasks;
  private long mismatchedTasks;

  void add(TaskReport task, TableNames.Known table) {
    experiment.add(task);
    mismatchedTasks += task.mismatch() ? 1 : 0;
    if (task.isWrite() && !task.succeeded()) {
      failedTasks++;
    } else if (task.isWrite()) {
      routes.merge(
          new Route(task.patches(), task.batches() && !task.patches().isEmpty()),
          Amounts.of(task),
          Amounts::plus);
      losses.add(task, table);
      task.millis().forEach((phase, spent) -> millis.merge(phase, spent, Amounts::sum));
      verifiedTasks += task.verify() ? 1 : 0;
    }
  }

  /** Of a write that failed, only the failed tasks are counted. */
  public void add(StageWork stage) {
    if (stage.failed()) {
      addFailures(stage.tally());
    } else {
      add(stage.tally());
    }
  }

  private void addFailures(Tally other) {
    failedTasks += other.failedTasks;
    mismatchedTasks += other.mismatchedTasks;
  }

  void add(Tally other) {
    addFailures(other);
    other.routes.forEach((route, amounts) -> routes.merge(route, amounts, Amounts::plus));
    losses.add(other.losses);
    experiment.add(other.experiment);
    other.millis.forEach((phase, spent) -> millis.merge(phase, spent, Amounts::sum));
    verifiedTasks += other.verifiedTasks;
  }

  public Amounts written() {
    return routes.values().stream().reduce(Amounts.NONE, Amounts::plus);
  }

  public Saving saving() {
    return new Saving(written(), experiment.measurement());
  }

  /** Those with the most rows first. */
  public List<Map.Entry<Route, Amounts>> routes() {
    return routes.entrySet().stream()
        .sorted(
            Map.Entry.<Route, Amounts>comparingByValue(Amounts.MOST_ROWS_FIRST)
                .thenComparing(route -> route.getKey().ids() + " " + route.getKey().source()))
        .toList();
  }

  public List<Losses.Loss> losses() {
    return losses.ranked();
  }

  /** The attempts that {@code verify} has failed, whether or not they write. */
  public long mismatchedTasks() {
    return mismatchedTasks;
  }

  public Experiment experiment() {
    return experiment;
  }

  Map<String, Long> millis() {
    return millis;
  }

  long failedTasks() {
    return failedTasks;
  }

  long verifiedTasks() {
    return verifiedTasks;
  }
}
