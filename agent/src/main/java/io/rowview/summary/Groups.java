package io.rowview.summary;

import io.rowview.report.TaskReport;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** A tally for each application, table or day. */
public final class Groups {
  /** What the tasks of a group have in common. */
  public enum By {
    APPLICATION,
    TABLE,
    DAY;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final By by;
  private final Map<String, Tally> tallies = new TreeMap<>();

  public Groups(By by) {
    this.by = by;
  }

  public By by() {
    return by;
  }

  public void add(TaskReport task) {
    String name =
        switch (by) {
          case APPLICATION -> task.attempt().application();
          case TABLE -> tableOf(task);
          case DAY -> task.time().split("T", 2)[0];
        };
    tallies.computeIfAbsent(name.isEmpty() ? "unknown" : name, unused -> new Tally()).add(task);
  }

  /** Only an Iceberg task knows its table's name. Others know its folder. */
  private static String tableOf(TaskReport task) {
    return task.output().table().isEmpty() ? task.output().path() : task.output().table();
  }

  /** Days come in order, and other groups by their saving. */
  public List<Map.Entry<String, Tally>> ranked() {
    Comparator<Tally> mostFirst =
        Comparator.comparingLong(Tally::savedMillis)
            .thenComparingLong(tally -> tally.written().rows())
            .reversed();
    return tallies.entrySet().stream()
        .sorted(by == By.DAY ? Map.Entry.comparingByKey() : Map.Entry.comparingByValue(mostFirst))
        .toList();
  }
}
