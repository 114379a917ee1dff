package io.rowview.summary;

import io.rowview.page.Sheet;
import io.rowview.page.Sheet.Cell;
import io.rowview.page.Sheet.Part;
import io.rowview.page.Sheet.Row;
import io.rowview.runtime.Reason;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A report for people, with what they can change at its head. */
public final class ReportSheet {
  /** The heads of {@link #cells}. */
  public static final List<String> HEADS =
      List.of("tasks", "rows", "files", "size", "CPU time", "saving");

  private ReportSheet() {}

  /** The remarks are about the input, such as lines that were skipped. */
  public static Sheet of(Report report, List<String> remarks) {
    List<Part> parts = new ArrayList<>();
    losses(report, true, "What you can change").ifPresent(parts::add);
    parts.add(Part.of("In all", totals(report, remarks)));
    List<Groups.Group> groups = report.groups();
    if (!groups.isEmpty()) {
      parts.add(groups(report, groups));
    }
    if (!report.total.routes().isEmpty()) {
      parts.add(routes(report.total));
    }
    losses(report, false, "Left to Spark, with nothing to change").ifPresent(parts::add);
    return new Sheet("What rowview saved", parts);
  }

  /** That a write took rows, and not columns, stands in the table of what ran. */
  private static Optional<Part> losses(Report report, boolean changeable, String heading) {
    List<String> sentences =
        Sentences.losses(
            report.total,
            loss ->
                loss.isChangeable() == changeable
                    && !loss.code().equals(Reason.NOT_PASS_THROUGH.code()),
            Optional.of(report.names));
    return sentences.isEmpty() ? Optional.empty() : Optional.of(Part.of(heading, sentences));
  }

  private static List<String> totals(Report report, List<String> remarks) {
    Tally total = report.total;
    List<String> sentences = new ArrayList<>(Sentences.totals(total.saving()));
    sentences.add(
        "Spark's own encoders wrote "
            + Words.count(total.written().stockEncoderRows(), "row")
            + ".");
    sentences.addAll(Sentences.specialTasks(total));
    if (report.failedWrites > 0) {
      sentences.add(
          String.format(
              "Not counted: %s whose job or commit failed, with %s.",
              Words.count(report.failedWrites, "write"),
              Words.count(report.discarded.rows(), "row")));
    }
    sentences.addAll(remarks);
    return sentences;
  }

  private static Part groups(Report report, List<Groups.Group> groups) {
    boolean byDay = report.by == Groups.By.DAY;
    List<Groups.Group> shown =
        byDay || groups.size() <= Sheet.MOST_ROWS
            ? groups
            : groups.stream()
                .sorted(
                    Comparator.<Groups.Group>comparingDouble(
                        group ->
                            -(double) group.written.cpuMillis()
                                - (double) group.written.estimatedSavingMillis()))
                .limit(Sheet.MOST_ROWS)
                .toList();
    return new Part(
        "By " + report.by,
        Words.shown(shown.size(), groups.size()),
        Stream.concat(Stream.of(report.by.toString()), HEADS.stream()).toList(),
        shown.stream().map(group -> row(report, group)).toList(),
        byDay);
  }

  private static Row row(Report report, Groups.Group group) {
    List<String> tables = report.tablesOf(group);
    String name =
        report.by == Groups.By.APPLICATION
            ? Words.application(group.applicationNames.get(0), group.id)
            : group.id;
    List<String> notes =
        switch (report.by) {
          case APPLICATION ->
              tables.isEmpty() ? List.of() : List.of("Writes " + Words.some(tables) + ".");
          case TABLE -> List.of("Written by " + Words.some(group.applicationNames) + ".");
          case DAY -> List.of();
        };
    Saving saving = group.saving();
    return new Row(
        Stream.concat(Stream.of(Cell.of(name)), cells(saving).stream()).toList(),
        notes,
        Optional.of(bar(saving)));
  }

  public static List<Cell> cells(Saving saving) {
    Amounts written = saving.written();
    return List.of(
        number(written.tasks()),
        number(written.rows()),
        number(written.files()),
        Cell.of(Words.size(written.bytes()), written.bytes()),
        Cell.of(Words.duration(saving.cpuMillis()), saving.cpuMillis()),
        Cell.of(saving.figure(), saving.millis()));
  }

  public static Sheet.Bar bar(Saving saving) {
    long stock = Amounts.sum(saving.cpuMillis(), Math.max(0, saving.millis()));
    return new Sheet.Bar(
        (double) stock,
        (double) saving.leastMillis(),
        (double) saving.mostMillis(),
        saving.millis() < 0
            ? Words.duration(-saving.millis()) + " lost in " + Words.duration(stock)
            : Words.duration(saving.millis()) + " saved of " + Words.duration(stock));
  }

  private static Cell number(long number) {
    return Cell.of(Words.number(number), number);
  }

  private static Part routes(Tally total) {
    long allRows = total.written().rows();
    List<Row> rows = new ArrayList<>();
    for (Map.Entry<Tally.Route, Amounts> entry : total.routes()) {
      Tally.Route route = entry.getKey();
      long itsRows = entry.getValue().rows();
      rows.add(
          new Row(
              List.of(
                  Cell.of(route.ids()),
                  Cell.of(route.source()),
                  number(entry.getValue().tasks()),
                  number(itsRows),
                  Cell.of(Words.percent(itsRows, allRows), itsRows)),
              List.of(Sentences.work(route.patches())),
              Optional.empty()));
    }
    return new Part(
        "What ran", List.of(), List.of("patches", "input", "tasks", "rows", "share"), rows, false);
  }
}
