package io.rowview.matrix;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Writes the text that {@link MatrixReader} describes. Comparisons share the lines of equal builds.
 */
final class MatrixWriter {
  private static final String HEADER =
      "# Builds on which rowview gave stock's bytes. Written by `rowview certify`.\nformat "
          + MatrixReader.FORMAT
          + "\n";

  private MatrixWriter() {}

  static String text(List<Comparison> unsorted) {
    List<Comparison> comparisons = new ArrayList<>(unsorted);
    comparisons.sort(Comparator.comparing(Comparison::versions, Versions::oldestFirst));
    List<Build> builds = distinctBuilds(comparisons);
    List<String> keys = builds.stream().map(Build::key).toList();
    StringBuilder text = new StringBuilder(HEADER);
    builds.forEach(build -> text.append(buildLine(build)));
    comparisons.forEach(comparison -> text.append(comparisonLine(comparison, keys)));
    owners(builds).forEach((name, members) -> text.append(classLines(name, members)));
    return text.toString();
  }

  /** A build keeps the proofs of the patches that passed in any comparison that it was part of. */
  private static List<Build> distinctBuilds(List<Comparison> comparisons) {
    Map<String, Build> byKey = new LinkedHashMap<>();
    for (Comparison comparison : comparisons) {
      for (Build build : comparison.builds()) {
        Build proved = build.provingOnly(comparison.passed());
        Build first = byKey.putIfAbsent(build.key(), proved);
        if (first != null) {
          first.proofs().putAll(proved.proofs());
        }
      }
    }
    return byKey.values().stream().sorted(Comparator.comparing(Build::library).reversed()).toList();
  }

  private static String buildLine(Build build) {
    StringJoiner line = new StringJoiner(" ", "build ", "\n");
    line.add(build.library()).add(build.version()).add(build.generation());
    line.add(String.format("files=%016x", build.checksum()));
    SortedMap<Part, Build.Proof> proofs = new TreeMap<>(Part.BY_ID);
    proofs.putAll(build.proofs());
    for (var entry : proofs.entrySet()) {
      Build.Proof proof = entry.getValue();
      line.add(
          String.format("%s=%016x/%08x", entry.getKey().id(), proof.digest(), proof.targets()));
    }
    return line.toString();
  }

  private static String comparisonLine(Comparison comparison, List<String> keys) {
    return String.format(
        "compared %s scala=%s java=%s patches=%s\n",
        list(comparison.builds().stream().map(build -> keys.indexOf(build.key()))),
        comparison.scala(),
        list(comparison.javas().stream()),
        Patch.join(new TreeSet<>(comparison.passed())));
  }

  private static String list(Stream<Integer> numbers) {
    return numbers.sorted().map(String::valueOf).collect(joining(","));
  }

  /** For each class, and each member with its hash, the builds that have it. */
  private static Map<String, SortedMap<String, BitSet>> owners(List<Build> builds) {
    Map<String, SortedMap<String, BitSet>> owners = new TreeMap<>();
    for (int index = 0; index < builds.size(); index++) {
      for (var type : builds.get(index).fingerprint().classes().entrySet()) {
        for (Map.Entry<String, Integer> member : type.getValue().entrySet()) {
          owners
              .computeIfAbsent(type.getKey(), unused -> new TreeMap<>())
              .computeIfAbsent(
                  String.format("%s=%08x", member.getKey(), member.getValue()),
                  unused -> new BitSet())
              .set(index);
        }
      }
    }
    return owners;
  }

  private static String classLines(String className, Map<String, BitSet> members) {
    SortedMap<String, StringJoiner> byOwners = new TreeMap<>();
    members.forEach(
        (member, builds) ->
            byOwners.computeIfAbsent(ranges(builds), unused -> new StringJoiner(" ")).add(member));
    StringBuilder lines = new StringBuilder("class " + className + "\n");
    byOwners.forEach((builds, shared) -> lines.append(" " + builds + " " + shared + "\n"));
    return lines.toString();
  }

  private static String ranges(BitSet builds) {
    StringJoiner ranges = new StringJoiner(",");
    int first = builds.nextSetBit(0);
    while (first >= 0) {
      int last = builds.nextClearBit(first) - 1;
      ranges.add(first == last ? String.valueOf(first) : first + "-" + last);
      first = builds.nextSetBit(last + 1);
    }
    return ranges.toString();
  }
}
