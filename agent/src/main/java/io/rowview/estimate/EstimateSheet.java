package io.rowview.estimate;

import static io.rowview.summary.Words.count;

import io.rowview.page.Sheet;
import io.rowview.page.Sheet.Part;
import io.rowview.page.Sheet.Row;
import io.rowview.report.SavingModel.Range;
import io.rowview.summary.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** An estimate in words. */
public final class EstimateSheet {
  private EstimateSheet() {}

  /** The remarks are about the input, such as lines that were skipped. */
  public static Sheet of(Estimate estimate, List<String> remarks) {
    List<Part> parts = new ArrayList<>(List.of(Part.of("In all", totals(estimate, remarks))));
    if (!estimate.tables.isEmpty()) {
      parts.add(
          part(
              "application",
              estimate.applications.stream().filter(each -> !each.tables.isEmpty()).toList(),
              EstimateSheet::row));
      parts.add(
          part(
              "table",
              estimate.tables,
              table ->
                  row(
                      table.getKey(),
                      "Written by " + Words.some(estimate.writersOf(table.getKey())) + ".",
                      table.getValue(),
                      table.getValue().cpu)));
    }
    return new Sheet("What rowview would save", parts);
  }

  private static <T> Part part(String subject, List<T> ranked, Function<T, Row> rowOf) {
    List<Row> rows = ranked.stream().limit(Sheet.MOST_ROWS).map(rowOf).toList();
    return new Part(
        "By " + subject,
        Words.shown(rows.size(), ranked.size()),
        List.of(subject, "rows", "CPU time in writes", "estimated saving", "range"),
        rows,
        false);
  }

  private static List<String> totals(Estimate estimate, List<String> remarks) {
    Sum total = estimate.total;
    List<String> sentences = new ArrayList<>();
    sentences.add(
        String.format(
            "The executors of %s took %s of CPU time, and %s of that in stages that write.",
            count(estimate.applications.size(), "application"),
            time(estimate.cpu),
            time(total.cpu)));
    sentences.add(
        String.format(
            "rowview would save an estimated %s (%s), which is %s of all their CPU time.",
            time(total.saved.likely()),
            bounds(total.saved),
            Words.percent(Estimate.millis(total.saved.likely()), Estimate.millis(estimate.cpu))));
    sentences.addAll(obstacles(total));
    sentences.addAll(remarks);
    return sentences;
  }

  private static Row row(Application application) {
    List<String> tables =
        Estimate.ranked(application.tables).stream().map(Map.Entry::getKey).toList();
    return row(
        Words.application(application.name, application.id),
        "Writes " + Words.some(tables) + ".",
        application.total(),
        application.cpu);
  }

  private static Row row(String name, String relation, Sum sum, double wholeCpu) {
    List<String> notes = new ArrayList<>(List.of(relation));
    notes.addAll(obstacles(sum));
    if (!sum.ownWork.isEmpty()) {
      notes.add(
          "The range is wide, because the stages also do work whose cost no log tells: "
              + Words.list(List.copyOf(sum.ownWork))
              + ".");
    }
    return new Row(
        List.of(
            Sheet.Cell.of(name),
            Sheet.Cell.of(Words.number(sum.rows), sum.rows),
            Sheet.Cell.of(time(sum.cpu), Estimate.millis(sum.cpu)),
            Sheet.Cell.of(time(sum.saved.likely()), Estimate.millis(sum.saved.likely())),
            Sheet.Cell.of(bounds(sum.saved), Estimate.millis(sum.saved.most()))),
        notes,
        Optional.of(
            new Sheet.Bar(
                wholeCpu,
                sum.saved.least(),
                sum.saved.most(),
                time(sum.saved.likely()) + " of " + time(wholeCpu))));
  }

  private static List<String> obstacles(Sum sum) {
    List<String> sentences = new ArrayList<>();
    sum.stockCpu.forEach(
        (obstacle, cpu) ->
            sentences.add(
                String.format(
                    "Writing of %s would stay as it is, because %s.",
                    time(cpu), obstacle.cause())));
    return sentences;
  }

  private static String bounds(Range range) {
    return time(range.least()) + " to " + time(range.most());
  }

  private static String time(double nanos) {
    return Words.duration(Estimate.millis(nanos));
  }
}
