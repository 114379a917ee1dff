package io.rowview.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import io.rowview.matrix.ClassFiles;
import io.rowview.runtime.Log;
import java.io.StringReader;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** A sheet as HTML. It loads nothing, runs no script, and is ASCII whatever its text is. */
public final class Html {
  private static final int MOST_BARS = 15;
  private static final Pattern NOT_ASCII = Pattern.compile("\\P{ASCII}");

  private Html() {}

  public static String page(Sheet sheet) {
    return render("page", sheet);
  }

  /** For a page that has its own head and title. */
  public static String fragment(Sheet sheet) {
    return render("sheet", sheet);
  }

  private static String render(String name, Sheet sheet) {
    return Mustache.compiler()
        .withEscaper(Html::escape)
        .emptyStringIsFalse(true)
        .withLoader(partial -> new StringReader(template(partial)))
        .compile(template(name))
        .execute(
            Map.of("title", sheet.title(), "parts", sheet.parts().stream().map(Html::of).toList()));
  }

  private static Map<String, Object> of(Sheet.Part part) {
    List<Map<String, String>> bars = bars(part.rows());
    return Map.of(
        "heading", part.heading(),
        "sentences", part.sentences(),
        "hasChart", !bars.isEmpty(),
        "hasRange",
            bars.stream().anyMatch(bar -> !Objects.equals(bar.get("least"), bar.get("most"))),
        "bars", bars,
        "hasTable", !part.rows().isEmpty(),
        "heads", part.heads(),
        "rows", part.rows().stream().map(Html::of).toList());
  }

  private static Map<String, Object> of(Sheet.Row row) {
    return Map.of(
        "name", row.cells().get(0),
        "cells", row.cells().subList(1, row.cells().size()),
        "notes", row.notes());
  }

  private static List<Map<String, String>> bars(List<Sheet.Row> rows) {
    List<Sheet.Row> charted =
        rows.stream()
            .filter(row -> row.bar().filter(bar -> bar.stock() > 0).isPresent())
            .limit(MOST_BARS)
            .toList();
    double longest =
        charted.stream().mapToDouble(row -> row.bar().orElseThrow().stock()).max().orElse(1);
    return charted.stream()
        .map(
            row -> {
              Sheet.Bar bar = row.bar().orElseThrow();
              return Map.of(
                  "name", row.cells().get(0),
                  "stock", percent(bar.stock() / longest),
                  "most", percent(bar.mostSaved() / longest),
                  "least", percent(bar.leastSaved() / longest));
            })
        .toList();
  }

  private static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }

  private static String escape(String text) {
    return NOT_ASCII
        .matcher(Escapers.HTML.escape(Log.printable(text)))
        .replaceAll(found -> "&#" + found.group().codePointAt(0) + ";");
  }

  private static String template(String name) {
    ClassFiles jar = ClassFiles.of(Html.class.getClassLoader());
    return new String(jar.resource("io/rowview/page/" + name + ".html").orElseThrow(), UTF_8);
  }
}
