package io.rowview.summary;

import static java.util.Comparator.comparing;
import static java.util.Comparator.reverseOrder;
import static java.util.stream.Collectors.toSet;

import io.rowview.matrix.Patch;
import io.rowview.report.TaskReport;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The work that was left to Spark's own code, by its cause, and the tables that it was for. */
public final class Losses {
  /** The code of a format without an encoder. No task gives it, since no patch has declined. */
  static final String NO_ENCODER = "no-encoder";

  private static final int MOST_CAUSES = 1000;
  private static final int MOST_TABLES = 20;
  static final Set<String> ENCODERS =
      Patch.ofKind(Patch.Kind.ENCODER).stream().map(Patch::id).collect(toSet());

  /** The subject is the option or the format, where each of them needs advice of its own. */
  private record Cause(String patch, String code, String subject) {}

  /** The tasks that one patch declined for one cause, with the first one's detail. */
  public record Loss(
      String patch,
      String code,
      String detail,
      Amounts amounts,
      Map<TableNames.Known, Long> rowsByTable) {
    public boolean isChangeable() {
      return Remedies.change(code).isPresent();
    }

    /** Those with the most rows first, and no more than 20. */
    public List<String> tables(TableNames names) {
      return rowsByTable.entrySet().stream()
          .sorted(Map.Entry.comparingByValue(reverseOrder()))
          .map(table -> names.nameOf(table.getKey()))
          .distinct()
          .toList();
    }

    private Loss plus(Loss other) {
      Map<TableNames.Known, Long> tables = new LinkedHashMap<>(rowsByTable);
      other.rowsByTable.forEach((table, rows) -> tables.merge(table, rows, Amounts::sum));
      while (tables.size() > MOST_TABLES) {
        tables.remove(Collections.min(tables.entrySet(), Map.Entry.comparingByValue()).getKey());
      }
      return new Loss(patch, code, detail, amounts.plus(other.amounts), tables);
    }
  }

  private final Map<Cause, Loss> byCause = new LinkedHashMap<>();

  /** The code of a reason that reads {@code code: detail}. */
  public static String codeOf(String reason) {
    return reason.split(":", 2)[0].strip();
  }

  void add(TaskReport task, TableNames.Known table) {
    Amounts amounts = Amounts.of(task);
    Map<TableNames.Known, Long> rows = Map.of(table, amounts.rows());
    task.declined()
        .forEach(
            (patch, reason) ->
                add(
                    new Loss(
                        patch,
                        codeOf(reason),
                        reason.substring(reason.indexOf(':') + 1).strip(),
                        amounts,
                        rows)));
    String format = task.output().fileFormat();
    if (!format.isEmpty() && !ENCODERS.contains(format)) {
      add(new Loss("", NO_ENCODER, format, amounts, rows));
    }
  }

  void add(Losses other) {
    other.byCause.values().forEach(this::add);
  }

  private void add(Loss loss) {
    boolean named = loss.isChangeable() || loss.code.equals(NO_ENCODER);
    Cause cause = new Cause(loss.patch, loss.code, named ? loss.detail : "");
    if (named && byCause.size() >= MOST_CAUSES && !byCause.containsKey(cause)) {
      byCause.merge(
          new Cause(loss.patch, loss.code, ""),
          new Loss(loss.patch, loss.code, "others", loss.amounts, loss.rowsByTable),
          Loss::plus);
    } else {
      byCause.merge(cause, loss, Loss::plus);
    }
  }

  /** Those that cost the most rows first. */
  public List<Loss> ranked() {
    return byCause.values().stream()
        .sorted(
            comparing(Loss::amounts, Amounts.MOST_ROWS_FIRST)
                .thenComparing(Loss::patch)
                .thenComparing(Loss::code))
        .toList();
  }
}
