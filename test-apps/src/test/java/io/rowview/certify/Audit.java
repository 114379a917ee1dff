package io.rowview.certify;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toCollection;

import io.rowview.matrix.Patch;
import io.rowview.matrix.Targets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** Holds the displaced methods against the targets and the excuses. */
final class Audit {
  private static final String PARQUET = "org.apache.parquet.";
  private static final String SHADED_PARQUET =
      "org.apache.iceberg.shaded." + PARQUET + "(?!shaded)";

  private final List<Displaced> untargeted;
  private final List<Excuse> excuses;

  Audit(List<Displaced> displaced, Targets targets, List<Excuse> excuses) {
    this.untargeted =
        displaced.stream()
            .filter(
                code ->
                    code.patches().stream()
                        .noneMatch(
                            patch -> targets.coverMethod(patch, code.className(), code.method())))
            .map(Audit::unshaded)
            .toList();
    this.excuses = excuses;
  }

  /** Those that excuse nothing. */
  List<Excuse> staleExcuses() {
    return excuses.stream()
        .filter(excuse -> !excuse.byChance() && untargeted.stream().noneMatch(excuse::covers))
        .toList();
  }

  /**
   * Lines for a {@code targets.txt}, or nothing if all is accounted for. A heading names the fewest
   * patches that together displace the methods, and any one of those would do.
   */
  String missingTargets() {
    Map<String, List<Displaced>> byMethod =
        untargeted.stream()
            .filter(code -> excuses.stream().noneMatch(excuse -> excuse.covers(code)))
            .collect(groupingBy(code -> code.className() + " " + code.method()));
    Map<String, Map<String, TreeSet<String>>> byHeading =
        byMethod.values().stream()
            .flatMap(runs -> runs.stream().filter(run -> hasFewestPatches(run, runs)))
            .collect(
                groupingBy(
                    Audit::heading,
                    TreeMap::new,
                    groupingBy(
                        Displaced::className,
                        TreeMap::new,
                        mapping(Displaced::method, toCollection(TreeSet::new)))));
    StringBuilder text = new StringBuilder();
    byHeading.forEach(
        (heading, classes) -> {
          text.append('\n').append(heading).append('\n');
          classes.forEach(
              (name, methods) -> text.append(name + " " + String.join(" ", methods) + "\n"));
        });
    return text.toString();
  }

  private static boolean hasFewestPatches(Displaced run, List<Displaced> runs) {
    return runs.stream()
        .noneMatch(
            other ->
                other.patches().size() < run.patches().size()
                    && run.patches().containsAll(other.patches()));
  }

  /** The iceberg patch takes its targets in its own parquet-java from the parquet patch. */
  private static Displaced unshaded(Displaced code) {
    String name = code.className().replaceFirst(SHADED_PARQUET, PARQUET);
    return new Displaced(name, code.method(), code.patches(), code.write());
  }

  private static String heading(Displaced code) {
    return code.patches().stream()
        .map(Patch::id)
        .collect(joining(" ", "[" + libraryOf(code.className()) + ": ", "]"));
  }

  /** What comes with Spark, as univocity does, counts as a part of it. */
  private static String libraryOf(String className) {
    if (className.startsWith(PARQUET) || className.startsWith("shaded.parquet.")) {
      return "parquet";
    } else if (className.startsWith("org.apache.iceberg.")) {
      return "iceberg";
    } else if (className.startsWith("org.apache.spark.sql.delta.")) {
      return "delta";
    } else if (className.startsWith("org.apache.spark.sql.avro.")) {
      return "spark-avro";
    } else if (className.startsWith("org.apache.avro.")) {
      return "avro";
    }
    return className.matches("org\\.apache\\.(orc|hadoop\\.hive)\\..*") ? "orc" : "spark";
  }
}
