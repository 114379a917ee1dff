package io.rowview.bench.writes;

import static java.util.Comparator.comparing;

import io.rowview.bench.writes.Result.Spread;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Results as Markdown. */
final class Tables {
  private Tables() {}

  static String speedUps(Results results) {
    List<String> heads = new ArrayList<>(List.of("kind of job", "case", "stock, s"));
    for (Arm arm : results.rivals()) {
      heads.add(arm.toString());
      if (!arm.isPeer()) {
        heads.add("in its tasks");
      }
    }
    StringBuilder table = header(heads);
    results.stock().forEach(stock -> table.append(row(speedUps(results, stock))));
    return table
        + "\nSpeed-up over stock in the process's CPU time (and wall time), and in the CPU time of"
        + " Spark's tasks.\nA dash: the arm has no path of its own for the case.\n";
  }

  private static List<String> speedUps(Results results, Result stock) {
    Workload workload = stock.workload();
    List<String> cells = new ArrayList<>(List.of(workload.write().kind(), workload.label()));
    cells.add(both(stock.of(Sample::cpuSeconds).median(), stock.of(Sample::wallSeconds).median()));
    for (Arm arm : results.rivals()) {
      Optional<Result> result = results.of(arm, workload);
      cells.add(result.map(own -> speedUp(own, stock)).orElse("–"));
      if (!arm.isPeer()) {
        cells.add(
            result
                .map(own -> format("%.2f", own.speedUp(stock, Sample::taskSeconds).median()))
                .orElse("–"));
      }
    }
    return cells;
  }

  /** How each arm's time grows from one scale of a case to the next; empty for a single scale. */
  static String growth(Results results) {
    StringBuilder rows = new StringBuilder();
    List<Result> byArm = results.all().stream().sorted(comparing(Result::arm)).toList();
    for (int i = 1; i < byArm.size(); i++) {
      Result large = byArm.get(i - 1);
      Result small = byArm.get(i);
      if (large.arm() == small.arm() && large.workload().write().equals(small.workload().write())) {
        rows.append(
            row(
                List.of(
                    small.workload().write().name(),
                    small.arm().toString(),
                    format("%.1f", large.workload().scale() / small.workload().scale()),
                    both(
                        small.speedUp(large, Sample::cpuSeconds).median(),
                        small.speedUp(large, Sample::wallSeconds).median()))));
      }
    }
    List<String> heads = List.of("case", "arm", "times the rows", "times the CPU (and wall) time");
    return rows.isEmpty() ? "" : "\n" + header(heads) + rows;
  }

  static String details(Results results) {
    StringBuilder table =
        header(
            List.of(
                "case", "arm", "wall, s", "CPU, s", "tasks, s", "allocated on the Java heap, MiB"));
    for (Result stock : results.stock()) {
      for (Result result : results.all()) {
        if (result.workload().equals(stock.workload())) {
          table.append(
              row(
                  List.of(
                      result.workload().label(),
                      result.arm().toString(),
                      spread("%.2f", result.of(Sample::wallSeconds)),
                      spread("%.2f", result.of(Sample::cpuSeconds)),
                      spread("%.2f", result.of(Sample::taskSeconds)),
                      spread("%.0f", result.of(Sample::heapMebibytes)))));
        }
      }
    }
    return table + "\nThe median run, then the least and the greatest.\n";
  }

  private static String speedUp(Result own, Result stock) {
    return both(
            own.speedUp(stock, Sample::cpuSeconds).median(),
            own.speedUp(stock, Sample::wallSeconds).median())
        + (own.declined() ? ", declined" : "");
  }

  private static String both(double cpu, double wall) {
    return format("%.2f", cpu) + " (" + format("%.2f", wall) + ")";
  }

  private static String spread(String pattern, Spread spread) {
    return "%s (%s to %s)"
        .formatted(
            format(pattern, spread.median()),
            format(pattern, spread.least()),
            format(pattern, spread.greatest()));
  }

  private static String format(String pattern, double value) {
    return String.format(Locale.ROOT, pattern, value);
  }

  private static StringBuilder header(List<String> heads) {
    return new StringBuilder(row(heads)).append("|---".repeat(heads.size())).append("|\n");
  }

  private static String row(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }
}
