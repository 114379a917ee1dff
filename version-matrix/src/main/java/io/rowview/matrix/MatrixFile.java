package io.rowview.matrix;

import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * The text form of a matrix. Builds come first, so that a known build is found without reading on.
 *
 * <pre>
 * build SPARK SCALA PARQUET ORC java=17,21 files=CHECKSUM PATCH=DIGEST...
 * class NAME
 *  0-3,7 MEMBER=HASH...     the members that builds 0 to 3 and 7 share
 * </pre>
 */
final class MatrixFile {
  private static final String HEADER =
      "# Builds on which rowview gave stock's bytes. Written by `rowview certify`.\n";
  private static final Pattern SPACE = Pattern.compile("\\s+");
  private static final HexFormat HEX = HexFormat.of();

  private final List<Build> builds = new ArrayList<>();
  private final List<Fingerprint> fingerprints = new ArrayList<>();
  private String className = "";

  private MatrixFile() {}

  /** Reads a matrix; without its members, every fingerprint is empty. */
  static MatrixFile read(BufferedReader reader, boolean withMembers) throws IOException {
    MatrixFile file = new MatrixFile();
    int number = 1;
    for (String line = reader.readLine(); line != null; line = reader.readLine(), number++) {
      if (line.startsWith("class ") && !withMembers) {
        break;
      }
      try {
        file.readLine(line.replace("\uFEFF", "").strip());
      } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
        throw new IOException("line " + number + " is not one that certify writes", malformed);
      }
    }
    return file;
  }

  List<Build> builds() {
    return builds;
  }

  List<Fingerprint> fingerprints() {
    return fingerprints;
  }

  private void readLine(String line) {
    if (line.isEmpty() || line.startsWith("#")) {
      return;
    }
    String[] words = SPACE.split(line, -1);
    switch (words[0]) {
      case "build" -> readBuild(words);
      case "class" -> className = words[1];
      default -> readMembers(words);
    }
  }

  private void readBuild(String[] words) {
    SortedSet<Integer> javas = new TreeSet<>();
    for (String java : value(words[5]).split(",", -1)) {
      javas.add(Integer.valueOf(java));
    }
    Map<Patch, Long> digests = new EnumMap<>(Patch.class);
    for (int i = 7; i < words.length; i++) {
      digests.put(Patch.named(key(words[i])), HexFormat.fromHexDigitsToLong(value(words[i])));
    }
    Versions versions = new Versions(words[1], words[2], words[3], words[4]);
    builds.add(new Build(versions, javas, HexFormat.fromHexDigitsToLong(value(words[6])), digests));
    fingerprints.add(new Fingerprint(new TreeMap<>()));
  }

  private void readMembers(String[] words) {
    Map<String, Integer> members = new TreeMap<>();
    for (int i = 1; i < words.length; i++) {
      members.put(key(words[i]), HexFormat.fromHexDigits(value(words[i])));
    }
    for (String range : words[0].split(",", -1)) {
      String[] ends = range.split("-", -1);
      int last = Integer.parseInt(ends[ends.length - 1]);
      for (int build = Integer.parseInt(ends[0]); build <= last; build++) {
        fingerprints
            .get(build)
            .classes()
            .computeIfAbsent(className, unused -> new TreeMap<>())
            .putAll(members);
      }
    }
  }

  private static String key(String pair) {
    return pair.substring(0, pair.indexOf('='));
  }

  private static String value(String pair) {
    return pair.substring(pair.indexOf('=') + 1);
  }

  static String text(SortedMap<Build, Fingerprint> builds) {
    StringBuilder text = new StringBuilder(HEADER);
    SortedMap<String, SortedMap<String, BitSet>> owners = new TreeMap<>();
    int index = 0;
    for (Map.Entry<Build, Fingerprint> build : builds.entrySet()) {
      text.append(buildLine(build.getKey()));
      for (var type : build.getValue().classes().entrySet()) {
        for (Map.Entry<String, Integer> member : type.getValue().entrySet()) {
          owners
              .computeIfAbsent(type.getKey(), unused -> new TreeMap<>())
              .computeIfAbsent(
                  member.getKey() + "=" + HEX.toHexDigits(member.getValue()),
                  unused -> new BitSet())
              .set(index);
        }
      }
      index++;
    }
    owners.forEach((name, members) -> text.append(classLines(name, members)));
    return text.toString();
  }

  private static String buildLine(Build build) {
    Versions versions = build.versions();
    StringJoiner line = new StringJoiner(" ", "build ", "\n");
    line.add(versions.spark()).add(versions.scala()).add(versions.parquet()).add(versions.orc());
    line.add(build.javas().stream().map(String::valueOf).collect(joining(",", "java=", "")));
    line.add("files=" + HEX.toHexDigits(build.checksum()));
    build
        .digests()
        .forEach((patch, digest) -> line.add(patch.id() + "=" + HEX.toHexDigits(digest)));
    return line.toString();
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
