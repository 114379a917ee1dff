package io.rowview.estimate;

import io.rowview.logs.Json;
import io.rowview.report.TypeWeight;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How many plain values a plan gives in a row. A log has types only for the columns of scans. */
final class RowWidth {
  /** An operator lists what it gives under the first of these that it has. */
  private static final List<Pattern> COLUMN_LISTS =
      List.of(listed("Results"), listed("Output"), listed("Input"));

  private static final Pattern NAME_AT_END = Pattern.compile("([^ #]{1,200})#\\d+L?$");
  private static final String STRUCT = "struct<";

  private RowWidth() {}

  private static Pattern listed(String label) {
    return Pattern.compile("^" + label + " ?\\[[1-9]\\d*\\]: \\[(.*)\\]$", Pattern.MULTILINE);
  }

  /** The description is Spark's formatted plan, which explains its topmost operator last. */
  static double of(String description, Json plan) {
    Map<String, Double> scanned = new HashMap<>();
    Operators.allOf(plan).forEach(node -> noteScan(node, scanned));
    String[] operators = description.split("===== Subqueries", 2)[0].split("\n\n", -1);
    for (int i = operators.length - 1; i >= 0; i--) {
      for (Pattern list : COLUMN_LISTS) {
        Matcher columns = list.matcher(operators[i]);
        if (columns.find()) {
          return items(columns.group(1), "([", ")]").stream()
              .map(NAME_AT_END::matcher)
              .mapToDouble(name -> name.find() ? scanned.getOrDefault(name.group(1), 1.0) : 1)
              .sum();
        }
      }
    }
    // Under another spark.sql.ui.explainMode, take the rows to be as wide as those read.
    return Math.max(1, scanned.values().stream().mapToDouble(Double::doubleValue).sum());
  }

  private static void noteScan(Json node, Map<String, Double> scanned) {
    String schema = node.get("metadata").get("ReadSchema").text();
    if (schema.startsWith(STRUCT) && schema.endsWith(">")) {
      for (String field :
          items(schema.substring(STRUCT.length(), schema.length() - 1), "(<", ")>")) {
        String[] nameAndType = field.split(":", 2);
        scanned.put(nameAndType[0], TypeWeight.of(nameAndType[nameAndType.length - 1]));
      }
    }
  }

  /** Splits at the commas that lie in no brackets. */
  private static List<String> items(String list, String opening, String closing) {
    List<String> items = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int at = 0; at < list.length(); at++) {
      char character = list.charAt(at);
      depth += opening.indexOf(character) >= 0 ? 1 : closing.indexOf(character) >= 0 ? -1 : 0;
      if (character == ',' && depth <= 0) {
        items.add(list.substring(start, at));
        start = at + 1;
      }
    }
    items.add(list.substring(start));
    return items;
  }
}
