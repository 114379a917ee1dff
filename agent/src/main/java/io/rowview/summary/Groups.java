package io.rowview.summary;

import static java.util.Comparator.comparing;

import io.rowview.measure.Experiment;
import io.rowview.measure.Measurement;
import io.rowview.report.TaskReport;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The sums for each application, table or day. There may be hundreds of thousands, so each is
 * small.
 */
public final class Groups {
  /** How many tables an application names, and how many applications a table. */
  private static final int MOST_RELATED = 10;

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

  /** One application, table or day. */
  static final class Group {
    /** An application's id, a table's name or a date. */
    String id;

    Amounts written = Amounts.NONE;
    List<String> applicationNames = List.of();
    List<TableNames.Known> tables = List.of();
    private @Nullable Experiment experiment;

    private Group(String id) {
      this.id = id;
    }

    Saving saving() {
      return new Saving(
          written, experiment == null ? Measurement.NOTHING : experiment.measurement());
    }

    private Group add(
        Amounts amounts,
        @Nullable Experiment trials,
        List<String> names,
        List<TableNames.Known> moreTables) {
      written = written.plus(amounts);
      applicationNames = joined(applicationNames, names);
      tables = joined(tables, moreTables);
      if (trials != null && !trials.isEmpty()) {
        experiment = Objects.requireNonNullElseGet(experiment, Experiment::new);
        experiment.add(trials);
      }
      return this;
    }

    private static <T> List<T> joined(List<T> some, List<T> more) {
      return some.size() == MOST_RELATED || some.containsAll(more)
          ? some
          : List.copyOf(
              Stream.concat(some.stream(), more.stream()).distinct().limit(MOST_RELATED).toList());
    }
  }

  private final By by;
  private final Map<Object, Group> groups = new HashMap<>();

  Groups(By by) {
    this.by = by;
  }

  static String dayOf(TaskReport task) {
    return task.time().split("T", 2)[0];
  }

  void add(StageWork stage, String applicationName) {
    if (stage.failed() || (by == By.TABLE && !stage.hasTable())) {
      return;
    }
    TaskReport task = stage.latest();
    String application = task.attempt().application();
    String id = by == By.DAY ? dayOf(task) : by == By.APPLICATION ? application : "";

    groups
        .computeIfAbsent(
            by == By.TABLE ? stage.table() : id,
            unused -> new Group(id.isEmpty() ? Words.UNKNOWN : id))
        .add(
            stage.tally().written(),
            stage.tally().experiment(),
            List.of(applicationName.intern()),
            stage.isWrite() ? List.of(stage.table()) : List.of());
  }

  /** Ends the adding. Days come in order, and other groups by their estimated saving. */
  List<Group> ranked(TableNames names) {
    Map<String, Group> byId = new HashMap<>();
    for (Iterator<Map.Entry<Object, Group>> all = groups.entrySet().iterator();
        all.hasNext();
        all.remove()) {
      Map.Entry<Object, Group> entry = all.next();
      Group group = entry.getValue();
      if (entry.getKey() instanceof TableNames.Known table) {
        group.id = names.nameOf(table);
      }
      byId.merge(
          group.id,
          group,
          (one, same) ->
              one.add(same.written, same.experiment, same.applicationNames, same.tables));
    }
    Comparator<Group> byName = comparing(group -> group.id);
    Comparator<Group> mostFirst =
        Comparator.<Group>comparingLong(group -> group.written.estimatedSavingMillis())
            .thenComparingLong(group -> group.written.rows())
            .reversed();
    return byId.values().stream()
        .sorted(by == By.DAY ? byName : mostFirst.thenComparing(byName))
        .toList();
  }
}
