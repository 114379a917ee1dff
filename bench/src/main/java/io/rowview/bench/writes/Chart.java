package io.rowview.bench.writes;

import com.google.errorprone.annotations.FormatMethod;
import io.rowview.bench.writes.Result.Spread;
import java.util.List;
import java.util.Locale;

/** Speed-ups in CPU time as horizontal bars, with a line from the worst round to the best. */
final class Chart {
  /** Okabe and Ito's colours, which colour-blind readers can tell apart. */
  private static final List<String> COLOURS =
      List.of("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442");

  private static final int WIDTH = 760;
  private static final int LEFT = 190;
  private static final int PLOT = 520;
  private static final int TOP = 64;
  private static final int BAR = 14;
  private static final int GAP = 7;
  private static final int MAX_TICKS = 12;

  private final StringBuilder marks = new StringBuilder();
  private final StringBuilder grid = new StringBuilder();
  private final List<Arm> arms;
  private final double longest;
  private int y = TOP;

  private Chart(Results results, List<Arm> wanted) {
    arms = wanted.stream().filter(results.rivals()::contains).toList();
    longest =
        Math.ceil(
            results.all().stream()
                .filter(result -> arms.contains(result.arm()))
                .mapToDouble(result -> speedUp(results, result).greatest())
                .reduce(1, Math::max));
  }

  static String svg(Results results, List<Arm> arms) {
    Chart chart = new Chart(results, arms);
    chart.legend();
    results.stock().forEach(stock -> chart.bars(results, stock.workload()));
    chart.axis();
    return format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif'"
            + " font-size='12'>\n<rect width='100%%' height='100%%' fill='white'/>\n%s%s</svg>\n",
        WIDTH, chart.y + 2 * BAR, chart.grid, chart.marks);
  }

  private void legend() {
    text(marks, LEFT, 22, "start", "Speed-up over stock Spark in CPU time (longer is faster)");
    for (int i = 0; i < arms.size(); i++) {
      bar(LEFT + i * 100, 34, BAR, arms.get(i));
      text(marks, LEFT + i * 100 + BAR + 4, 45, "start", name(arms.get(i)));
    }
  }

  private void bars(Results results, Workload workload) {
    List<Result> shown = arms.stream().flatMap(arm -> results.of(arm, workload).stream()).toList();
    String kind = workload.write().kind();
    boolean aloneOfItsKind =
        results.stock().stream()
                .filter(other -> other.workload().write().kind().equals(kind))
                .count()
            == 1;
    text(
        marks,
        LEFT - 8,
        y + Math.max(1, shown.size()) * BAR / 2 + 4,
        "end",
        aloneOfItsKind ? kind : workload.label());
    for (Result result : shown) {
      Spread spread = speedUp(results, result);
      bar(LEFT, y, x(spread.median()) - LEFT, result.arm());
      line(marks, x(spread.least()), y + BAR / 2, x(spread.greatest()), y + BAR / 2, "black");
      text(marks, x(spread.greatest()) + 5, y + BAR - 3, "start", format("%.1f", spread.median()));
      y += BAR;
    }
    y += shown.isEmpty() ? BAR + GAP : GAP;
  }

  private void axis() {
    for (int tick = 0; tick <= longest; tick += (int) Math.ceil(longest / MAX_TICKS)) {
      line(grid, x(tick), TOP - 6, x(tick), y - 6, "#ddd");
      text(grid, x(tick), y + 8, "middle", tick + "×");
    }
    line(grid, x(1), TOP - 6, x(1), y - 6, "#555");
  }

  private int x(double speedUp) {
    return LEFT + (int) Math.round(speedUp / longest * PLOT);
  }

  private void bar(int left, int top, int length, Arm arm) {
    String colour = COLOURS.get(arms.indexOf(arm) % COLOURS.size());
    marks.append(
        format(
            "<rect x='%d' y='%d' width='%d' height='%d' fill='%s'/>\n",
            left, top, length, BAR - 1, colour));
  }

  private static void line(StringBuilder layer, int x1, int y1, int x2, int y2, String colour) {
    layer.append(format("<path d='M%d %dL%d %d' stroke='%s'/>\n", x1, y1, x2, y2, colour));
  }

  private static void text(StringBuilder layer, int x, int y, String anchor, String words) {
    layer.append(format("<text x='%d' y='%d' text-anchor='%s'>%s</text>\n", x, y, anchor, words));
  }

  private static String name(Arm arm) {
    return switch (arm) {
      case ALL -> "rowview";
      case COMET -> "Comet";
      case DUCKDB -> "DuckDB";
      default -> arm.toString();
    };
  }

  private static Spread speedUp(Results results, Result result) {
    return result.speedUp(
        results.of(Arm.STOCK, result.workload()).orElseThrow(), Sample::cpuSeconds);
  }

  @FormatMethod
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
