package io.rowview.estimate;

import io.rowview.logs.JobSettings;
import io.rowview.logs.Json;
import io.rowview.summary.Words;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the name that a table has in reports, which is its folder with the file system. A plan may
 * give only a name from the catalog, a path as the user typed it, or the id of a stream.
 */
final class Folders {
  /** A plan's text for an Iceberg table is marked with this, since it keeps its name. */
  static final String ICEBERG = "iceberg ";

  /** And that for any other table in a catalog with this. */
  static final String CATALOG = "table ";

  private static final Pattern SINK = Pattern.compile("(?:File|Delta)Sink\\[(.+)\\]");
  private static final Pattern QUALIFIED = Pattern.compile("\\w[\\w+.-]*:/.*", Pattern.DOTALL);
  private static final Pattern SCANNED_TABLE = Pattern.compile("Scan \\w+ (\\S+)\\s*");
  private static final Pattern ONE_LOCATION = Pattern.compile("\\w+\\(1 paths\\)\\[(.+)\\]");

  private final Map<String, String> known = new HashMap<>();
  private final Map<String, String> streamNames = new HashMap<>();
  private String fileSystem = "file:";
  private String workingFolder = "";
  private String warehouse = "";

  void note(JobSettings settings) {
    if (!settings.defaultFileSystem().isEmpty()) {
      fileSystem = settings.defaultFileSystem().replaceFirst("/+$", "");
    }
    workingFolder = settings.workingFolder();
    warehouse = settings.warehouse();
  }

  void noteStream(String id, String name) {
    streamNames.put(id, "the stream " + name);
  }

  void noteSink(String streamId, String description) {
    Matcher sink = SINK.matcher(description);
    if (sink.matches()) {
      known.put(streamId, sink.group(1));
    }
  }

  /** The scan of a table gives both its name and its folder. */
  void noteScans(Json plan) {
    for (Json node : Operators.allOf(plan)) {
      Matcher table = SCANNED_TABLE.matcher(node.get("nodeName").text());
      Matcher location = ONE_LOCATION.matcher(node.get("metadata").get("Location").text());
      if (table.matches() && location.matches() && !location.group(1).contains("=")) {
        known.put(CATALOG + databaseAndTable(table.group(1)), location.group(1));
      }
    }
  }

  String nameOf(String table) {
    if (table.equals(Words.UNKNOWN) || table.startsWith(ICEBERG)) {
      return table;
    } else if (table.startsWith(CATALOG)) {
      String name = databaseAndTable(table.substring(CATALOG.length()));
      String managed =
          warehouse + "/" + name.replaceFirst("\\.", ".db/").replaceFirst("^default\\.db/", "");
      return qualified(known.getOrDefault(CATALOG + name, managed));
    }
    return streamNames.containsKey(table) && !known.containsKey(table)
        ? streamNames.get(table)
        : qualified(known.getOrDefault(table, table));
  }

  /** In the form in which Hadoop prints a path. */
  private String qualified(String path) {
    String whole =
        QUALIFIED.matcher(path).matches()
            ? path
            : fileSystem + (path.startsWith("/") ? "" : workingFolder + "/") + path;
    return whole.replaceFirst("^file:/+", "file:/").replaceFirst("(?<=[^/:])/+$", "");
  }

  private static String databaseAndTable(String name) {
    String plain =
        name.replace("`", "").toLowerCase(Locale.ROOT).replaceFirst("^spark_catalog\\.", "");
    return plain.contains(".") ? plain : "default." + plain;
  }

  /**
   * Iceberg leaves the catalog out while a table is being created. If only one catalog has that
   * table, it is that one.
   */
  static UnaryOperator<String> withCatalogs(Collection<String> tables) {
    Map<String, Set<String>> byShortName = new HashMap<>();
    tables.stream()
        .filter(table -> table.startsWith(ICEBERG))
        .map(table -> table.substring(ICEBERG.length()))
        .filter(name -> name.contains("."))
        .forEach(
            name ->
                byShortName
                    .computeIfAbsent(
                        name.substring(name.indexOf('.') + 1), unused -> new HashSet<>())
                    .add(name));
    return table -> {
      if (!table.startsWith(ICEBERG)) {
        return table;
      }
      String name = table.substring(ICEBERG.length());
      Set<String> whole = byShortName.getOrDefault(name, Set.of());
      return whole.size() == 1 ? whole.iterator().next() : name;
    };
  }
}
