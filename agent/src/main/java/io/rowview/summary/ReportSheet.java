package io.rowview.summary;

import static io.rowview.summary.Words.count;
import static io.rowview.summary.Words.duration;
import static io.rowview.summary.Words.number;
import static io.rowview.summary.Words.percent;
import static java.util.stream.Collectors.joining;

import io.rowview.page.Sheet;
import io.rowview.page.Sheet.Part;
import io.rowview.page.Sheet.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The sum of many reports, with what the user can change at its head. */
public final class ReportSheet {
  private ReportSheet() {}

  /** The remarks are about the input, such as lines that were skipped. */
  public static Sheet of(Tally total, Groups groups, List<String> remarks) {
    List<Part> parts = new ArrayList<>();
    List<String> changes = declines(total, true);
    if (!changes.isEmpty()) {
      parts.add(Part.of("What you can change", changes));
    }
    parts.add(Part.of("In all", totals(total, remarks)));
    if (total.written().tasks() > 0) {
      List<Row> rows = new ArrayList<>();
      for (Map.Entry<String, Tally> group : groups.ranked()) {
        rows.add(row(group.getKey(), group.getValue()));
      }
      parts.add(new Part("By " + groups.by(), List.of(), heads(groups.by().toString()), rows));
      parts.add(routes(total));
    }
    List<String> others = declines(total, false);
    if (!others.isEmpty()) {
      parts.add(Part.of("Left to Spark, with nothing to change", others));
    }
    return new Sheet("What rowview saved", parts);
  }

  private static List<String> declines(Tally total, boolean changeable) {
    return total.declines().stream()
        .filter(decline -> Remedies.change(decline.code()).isPresent() == changeable)
        .map(decline -> Sentences.whyNot(decline, total))
        .toList();
  }

  private static List<String> totals(Tally total, List<String> remarks) {
    List<String> sentences = new ArrayList<>();
    sentences.add(
        String.format(
            "%s wrote %s in %s of %s in all. Verified: %s. Failed or killed, and left out: %s.",
            count(total.written().tasks(), "task"),
            count(total.written().rows(), "row"),
            count(total.files(), "file"),
            count(total.bytes(), "byte"),
            number(total.verified()),
            number(total.failed())));
    if (total.cpuMillis() > 0) {
      sentences.add(Sentences.saving(total));
    }
    sentences.add("Spark's own encoders wrote " + count(total.stockEncoderRows(), "row") + ".");
    if (!total.millis().isEmpty()) {
      sentences.add(
          total.millis().entrySet().stream()
              .map(stage -> stage.getKey() + " " + duration(stage.getValue()))
              .collect(joining(", ", "Wall time, summed over the tasks: ", ".")));
    }
    sentences.addAll(remarks);
    return sentences;
  }

  public static List<String> heads(String subject) {
    return List.of(subject, "tasks", "rows", "files", "CPU time", "estimated saving");
  }

  /** A row beneath {@link #heads}. */
  public static Row row(String name, Tally tally) {
    double saved = (double) tally.savedMillis();
    return new Row(
        List.of(
            name,
            number(tally.written().tasks()),
            number(tally.written().rows()),
            number(tally.files()),
            duration(tally.cpuMillis()),
            duration(tally.savedMillis())),
        List.of(),
        Optional.of(new Sheet.Bar((double) tally.cpuMillis() + saved, saved, saved)));
  }

  private static Part routes(Tally total) {
    List<Row> rows = new ArrayList<>();
    for (Tally.Route route : total.routes()) {
      Tally.Share share = route.share();
      rows.add(
          new Row(
              List.of(
                  route.name(),
                  number(share.rows()),
                  percent(share.rows(), total.written().rows()),
                  number(share.tasks()),
                  percent(share.tasks(), total.written().tasks())),
              List.of(Sentences.work(route) + "."),
              Optional.empty()));
    }
    return new Part("What ran", List.of(), List.of("patches", "rows", "", "tasks", ""), rows);
  }
}
