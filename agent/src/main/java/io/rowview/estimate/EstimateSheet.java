package io.rowview.estimate;

import static io.rowview.summary.Words.count;

import io.rowview.page.Sheet;
import io.rowview.page.Sheet.Part;
import io.rowview.page.Sheet.Row;
import io.rowview.report.SavingModel.Range;
import io.rowview.summary.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An estimate in words. */
public final class EstimateSheet {
  private EstimateSheet() {}

  public static Sheet of(Estimate estimate) {
    List<Part> parts = new ArrayList<>(List.of(Part.of("In all", totals(estimate))));
    if (!estimate.tables.isEmpty()) {
      List<Row> applications = new ArrayList<>();
      for (Application application : estimate.applications) {
        String name = (application.name + " " + application.id).strip();
        if (!application.tables.isEmpty()) {
          applications.add(row(name, application.total(), application.cpu));
        }
      }
      parts.add(new Part("By application", List.of(), heads("application"), applications));
      List<Row> tables =
          estimate.tables.stream()
              .map(table -> row(table.getKey(), table.getValue(), table.getValue().cpu))
              .toList();
      parts.add(new Part("By table", List.of(), heads("table"), tables));
    }
    return new Sheet("What rowview would save", parts);
  }

  private static List<String> totals(Estimate estimate) {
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
    if (estimate.malformedLines + estimate.oversizedLines > 0) {
      sentences.add(Words.skipped(estimate.malformedLines, estimate.oversizedLines));
    }
    return sentences;
  }

  private static List<String> heads(String subject) {
    return List.of(subject, "rows", "CPU time in writes", "estimated saving", "range");
  }

  private static Row row(String name, Sum sum, double wholeCpu) {
    List<String> notes = obstacles(sum);
    if (!sum.ownWork.isEmpty()) {
      notes.add(
          "The range is wide, because the stages also do work whose cost no log tells: "
              + Words.list(List.copyOf(sum.ownWork))
              + ".");
    }
    return new Row(
        List.of(
            name,
            Words.number(sum.rows),
            time(sum.cpu),
            time(sum.saved.likely()),
            bounds(sum.saved)),
        notes,
        Optional.of(new Sheet.Bar(wholeCpu, sum.saved.least(), sum.saved.most())));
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
