package io.rowview.summary;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** All that the command {@code report} has read. */
public final class Report {
  final Groups.By by;
  final Tally total = new Tally();
  final TableNames names = new TableNames();
  long failedWrites;
  Amounts discarded = Amounts.NONE;

  private final Map<String, String> applicationNames = new HashMap<>();
  private final Groups grouping;
  private final OpenQueries queries;

  public Report(Groups.By by) {
    this.by = by;
    grouping = new Groups(by);
    queries = new OpenQueries(task -> by == Groups.By.DAY ? Groups.dayOf(task) : "", this::add);
  }

  /** Where its tasks and events go in. */
  public OpenQueries queries() {
    return queries;
  }

  /** The lines of release 0.2.0 lack the name, and an event log has it. */
  public void nameApplication(String id, String name) {
    applicationNames.put(id, name);
  }

  private void add(StageWork stage) {
    total.add(stage);
    names.note(stage.table());
    String id = stage.latest().attempt().application();
    String name = stage.latest().job().applicationName();
    grouping.add(stage, name.isEmpty() ? applicationNames.getOrDefault(id, id) : name);
    if (stage.failed() && stage.isWrite()) {
      failedWrites++;
      discarded = discarded.plus(stage.tally().written());
    }
  }

  /** Can be asked for once. */
  List<Groups.Group> groups() {
    return grouping.ranked(names);
  }

  List<String> tablesOf(Groups.Group group) {
    return group.tables.stream().map(names::nameOf).distinct().toList();
  }
}
