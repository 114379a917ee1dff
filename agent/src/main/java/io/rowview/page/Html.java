package io.rowview.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingDouble;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import io.rowview.matrix.ClassFiles;
import io.rowview.runtime.Log;
import java.io.StringReader;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A sheet as HTML. It loads nothing, and is ASCII whatever its text is. */
public final class Html {
  private static final int MOST_BARS = 10;
  private static final Pattern NOT_ASCII = Pattern.compile("\\P{ASCII}");

  private Html() {}

  /** Its policy lets no script run but the one that sorts and filters its tables. */
  public static String page(Sheet sheet) {
    String script = resource("tables.js");
    List<Map<String, Object>> parts = sheet.parts().stream().map(Html::of).toList();
    return render(
        "page",
        Map.of(
            "title", sheet.title(), "parts", parts, "script", script, "digest", digestOf(script)));
  }

  /** The sentences and the chart of a part, for a page that has its own head and table. */
  public static String withoutTable(Sheet.Part part) {
    return resource("style.html") + render("part", of(part));
  }

  /** A row for such a table. */
  public static String row(Sheet.Row row, List<String> heads) {
    return render("row", of(row, heads));
  }

  private static String render(String name, Map<String, Object> values) {

    return Mustache.compiler()
        .withEscaper(Html::escape)
        .emptyStringIsFalse(true)
        .withLoader(partial -> new StringReader(resource(partial + ".html")))
        .compile(resource(name + ".html"))
        .execute(values);
  }

  private static Map<String, Object> of(Sheet.Part part) {
    List<Map<String, String>> bars = bars(part);
    return Map.of(
        "heading", part.heading(),
        "sentences", part.sentences(),
        "hasChart", !bars.isEmpty(),
        "isSeries", part.isSeries(),
        "hasRange",
            bars.stream().anyMatch(bar -> !Objects.equals(bar.get("least"), bar.get("most"))),
        "bars", bars,
        "hasTable", !part.rows().isEmpty(),
        "heads", part.heads(),
        "rows", part.rows().stream().map(row -> of(row, part.heads())).toList());
  }

  private static Map<String, Object> of(Sheet.Row row, List<String> heads) {
    List<Map<String, Object>> cells = new ArrayList<>();
    for (Sheet.Cell cell : row.cells()) {
      cells.add(
          Map.of(
              "head", heads.get(cells.size()),
              "text", cell.text(),
              "amount", cell.amount().isPresent() ? String.valueOf(cell.amount().getAsLong()) : "",
              "link", cell.link(),
              "notes", cells.isEmpty() ? row.notes() : List.of()));
    }
    return Map.of("cells", cells);
  }

  private static List<Map<String, String>> bars(Sheet.Part part) {
    ToDoubleFunction<Sheet.Row> cost = row -> row.bar().map(Sheet.Bar::stock).orElse(0.0);
    double longest = part.rows().stream().mapToDouble(cost).max().orElse(0);
    Stream<Sheet.Row> charted =
        part.isSeries() && longest > 0
            ? part.rows().stream()
            : part.rows().stream()
                .filter(row -> cost.applyAsDouble(row) > 0)
                .sorted(comparingDouble(cost).reversed())
                .limit(MOST_BARS);
    return charted
        .map(
            row -> {
              Sheet.Bar bar = row.bar().orElseThrow();
              return Map.of(
                  "name", row.cells().get(0).text(),
                  "figures", bar.figures(),
                  "stock", percent(bar.stock() / longest),
                  "most", percent(Math.min(bar.mostSaved(), bar.stock()) / longest),
                  "least", percent(bar.leastSaved() / longest));
            })
        .toList();
  }

  private static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * Math.max(0, share));
  }

  private static String escape(String text) {
    return NOT_ASCII
        .matcher(Escapers.HTML.escape(Log.printable(text)))
        .replaceAll(found -> "&#" + found.group().codePointAt(0) + ";");
  }

  private static String digestOf(String script) {
    try {
      return Base64.getEncoder()
          .encodeToString(MessageDigest.getInstance("SHA-256").digest(script.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException impossible) {
      throw new AssertionError(impossible);
    }
  }

  private static String resource(String name) {
    ClassFiles jar = ClassFiles.of(Html.class.getClassLoader());
    return new String(jar.resource("io/rowview/page/" + name).orElseThrow(), UTF_8);
  }
}
