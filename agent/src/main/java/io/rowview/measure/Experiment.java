package io.rowview.measure;

import io.rowview.report.TaskReport;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** Sorts the tasks that ran with {@code control} into {@link Peers}. */
public final class Experiment {
  /** Beyond this, the peers that have waited longest for another task are summed up for good. */
  private static final int MOST_OPEN = 20_000;

  /**
   * The batches of a stream run the same code, and each has too few tasks. Sizes are kept apart
   * since a task of ten rows says nothing of the pace of one with a million.
   */
  private record Likeness(String application, String code, int size) {}

  private final Map<Likeness, Peers> open = new LinkedHashMap<>(2, 0.75f, true);
  private Measurement closed = Measurement.NOTHING;

  /** A verified task does stock's work as well, and is of neither kind. */
  public void add(TaskReport task) {
    if (task.trial().isPresent() && task.succeeded() && !task.verify()) {
      TaskReport.Trial trial = task.trial().get();
      String code =
          trial.stream().isEmpty()
              ? "stage " + task.attempt().stage()
              : trial.stream() + " " + task.output().path();
      int powerOfEight = (Long.SIZE - Long.numberOfLeadingZeros(trial.work())) / 3;
      peersOf(new Likeness(task.attempt().application(), code, powerOfEight))
          .add(trial, task.effect().cpuMillis());
    }
  }

  public void add(Experiment other) {
    other.open.forEach((likeness, peers) -> peersOf(likeness).add(peers));
    closed = closed.plus(other.closed);
  }

  private Peers peersOf(Likeness likeness) {
    Peers peers = open.computeIfAbsent(likeness, unused -> new Peers());
    if (open.size() > MOST_OPEN) {
      Iterator<Peers> eldest = open.values().iterator();
      closed = closed.plus(eldest.next().measurement());
      eldest.remove();
    }
    return peers;
  }

  public boolean isEmpty() {
    return open.isEmpty();
  }

  public Measurement measurement() {
    return open.values().stream().map(Peers::measurement).reduce(closed, Measurement::plus);
  }
}
