package io.rowview.estimate;

import static java.util.stream.Collectors.toMap;

import io.rowview.logs.Json;
import io.rowview.matrix.Patch;
import io.rowview.summary.Words;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a command writes to.
 *
 * @param table as the plan gives it, for {@link Folders} to name
 * @param encoders the patches that would write its files; none if there is an obstacle
 */
record WriteTarget(String table, Set<Patch> encoders, Optional<Obstacle> obstacle) {

  static final Set<Patch> DELTA = Set.of(Patch.DELTA, Patch.PARQUET);

  private static final Map<String, Patch> ENCODERS =
      Patch.ofKind(Patch.Kind.ENCODER).stream().collect(toMap(Patch::id, patch -> patch));

  private static final Pattern FILES =
      Pattern.compile(
          "InsertIntoHadoopFsRelationCommand (.*?), (?:\\[.*?\\], |Map\\(.*?\\), )?(?:true|false), "
              + "(?:\\[.*?\\], |\\d+ buckets.*?\\], )*(?:sort columns: \\[.*?\\], )?([\\w.]+)");
  private static final Pattern DECLINED_TEXT_OPTION =
      Pattern.compile(
          ", (?:CSV|JSON), (?:\\[|Map\\()(?:.*, )?"
              + "(?:(?:encoding|charset)(?:=| -> )(?!utf-?8)|locale(?:=| -> )(?!en-US)|pretty(?:=| -> )true)",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern ICEBERG =
      Pattern.compile("Iceberg(?:Streaming)?Write\\(table=(.*?), format=(\\w+)");
  private static final Pattern SCAN_WITH_POSITIONS =
      Pattern.compile("BatchScan (\\S+?)\\[.*\\b_pos#");
  private static final Pattern QUOTED_NAME = Pattern.compile("(`[^`]*`(?:\\.`[^`]*`){0,2})");
  private static final Pattern NATIVE =
      Pattern.compile("(Execute )?(Comet|Gpu|Photon|Velox|Native).*(Write|Insert).*");
  private static final Pattern V2_WRITE =
      Pattern.compile(
          "AppendData|Overwrite(ByExpression|PartitionsDynamic)|ReplaceData|WriteDelta|WriteToDataSourceV2");
  private static final Pattern DELTA_COMMAND =
      Pattern.compile(
          "Execute (MergeInto|Update|Delete|OptimizeTable|WriteIntoDelta|CreateDeltaTable).*");
  private static final Pattern DELTA_CLASS =
      Pattern.compile("\\.delta\\.|DeltaTableV2|Delta\\[version");
  private static final List<Pattern> DELTA_NAMES =
      List.of(
          Pattern.compile("Delta\\[version=-?\\d+, ([^\\]]+)\\]"),
          Pattern.compile("DeltaTableV2\\([^,]*,([^,]+),"),
          Pattern.compile("delta\\.`([^`]+)`"),
          Pattern.compile("\\bpath(?: -> |=)([^,)\\]]+)"),
          Pattern.compile(
              "TableSpec\\(.*?\\),Some\\((?:delta|DELTA)\\),\\w*Map\\(.*?\\),Some\\(([^)]+)\\)"));
  private static final Pattern CREATED_TABLE = Pattern.compile("DeltaCatalog@\\w+, ([^,]+),");

  /** Patterns look no further into an operator's text. */
  private static final int LONGEST_TEXT = 4000;

  static WriteTarget served(String table, Set<Patch> encoders) {
    return new WriteTarget(table, encoders, Optional.empty());
  }

  static WriteTarget stock(String table, Obstacle obstacle) {
    return new WriteTarget(table, Set.of(), Optional.of(obstacle));
  }

  /** For an operator that takes rows and writes them. */
  static Optional<WriteTarget> ofWriter(Json node) {
    String name = node.get("nodeName").text();
    String text = start(node.get("simpleString").text());
    Matcher files = FILES.matcher(text);
    boolean toFiles = files.find();
    Matcher iceberg = ICEBERG.matcher(text);
    if (NATIVE.matcher(name).matches()) {
      return Optional.of(stock(toFiles ? files.group(1) : Words.UNKNOWN, Obstacle.NATIVE_ENGINE));
    } else if (toFiles && DECLINED_TEXT_OPTION.matcher(text).find()) {
      return Optional.of(stock(files.group(1), Obstacle.UNSUPPORTED_SETTING));
    } else if (toFiles) {
      Patch encoder = ENCODERS.get(files.group(2).toLowerCase(Locale.ROOT));
      return Optional.of(
          encoder == null
              ? stock(files.group(1), Obstacle.OTHER_FORMAT)
              : served(files.group(1), Set.of(encoder)));
    } else if (name.startsWith("Execute InsertIntoHive")) {
      String table =
          first(List.of(QUOTED_NAME), text).map(Folders.CATALOG::concat).orElse(Words.UNKNOWN);
      return Optional.of(stock(table, Obstacle.HIVE_SERDE));
    } else if (!V2_WRITE.matcher(name).matches()) {
      return Optional.empty();
    } else if (iceberg.find()) {
      return Optional.of(
          iceberg.group(2).equalsIgnoreCase("parquet")
              ? served(Folders.ICEBERG + iceberg.group(1), Set.of(Patch.ICEBERG, Patch.PARQUET))
              : stock(Folders.ICEBERG + iceberg.group(1), Obstacle.OTHER_FORMAT));
    }

    return Optional.of(
        text.contains("org.apache.iceberg.")
            ? served(mergedOnRead(node), Set.of(Patch.ICEBERG, Patch.PARQUET))
            : stock(Words.UNKNOWN, Obstacle.OTHER_WRITER));
  }

  /**
   * That writer does not say its table, which is the one that is scanned with its rows' positions.
   */
  private static String mergedOnRead(Json writer) {
    return Operators.allOf(writer).stream()
        .flatMap(
            node ->
                first(List.of(SCAN_WITH_POSITIONS), start(node.get("simpleString").text()))
                    .stream())
        .findFirst()
        .map(Folders.ICEBERG::concat)
        .orElse(Words.UNKNOWN);
  }

  /** For a command that runs queries of its own, whose plans show no writer. */
  static Optional<WriteTarget> ofCommand(Json node, String description) {
    String name = node.get("nodeName").text();
    String text = start(node.get("simpleString").text()) + "\n" + start(description);
    boolean saves = name.equals("Execute SaveIntoDataSourceCommand");
    boolean isCommand = saves || name.matches("\\w+ExecV1|Atomic\\w+AsSelect");
    if (DELTA_COMMAND.matcher(name).matches() || (isCommand && DELTA_CLASS.matcher(text).find())) {
      Optional<String> created = first(List.of(CREATED_TABLE), text).map(Folders.CATALOG::concat);
      return Optional.of(
          served(first(DELTA_NAMES, text).or(() -> created).orElse(Words.UNKNOWN), DELTA));
    }
    return saves
        ? Optional.of(stock(first(DELTA_NAMES, text).orElse(Words.UNKNOWN), Obstacle.OTHER_WRITER))
        : Optional.empty();
  }

  private static Optional<String> first(List<Pattern> patterns, String text) {
    return patterns.stream()
        .map(pattern -> pattern.matcher(text))
        .filter(Matcher::find)
        .map(found -> found.group(1))
        .findFirst();
  }

  private static String start(String text) {
    return text.substring(0, Math.min(text.length(), LONGEST_TEXT));
  }
}
