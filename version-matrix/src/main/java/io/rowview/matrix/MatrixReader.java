package io.rowview.matrix;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Reads the text form of a matrix. Members come last, so that a known build is found without
 * reading on. Builds are numbered from 0, in the order of their lines.
 *
 * <pre>
 * format 3
 * build LIBRARY VERSION GENERATION files=CHECKSUM PART=DIGEST/TARGETS...
 * compared 0,41,45 scala=2.13 java=17,21 patches=views+group
 * class NAME
 *  0-3,7 MEMBER=HASH...     the members that builds 0 to 3 and 7 share
 * </pre>
 *
 * A part is a patch or a feature. Format 2 has the same lines, and no features.
 */
final class MatrixReader {
  static final int FORMAT = 3;

  private static final Pattern SPACE = Pattern.compile("\\s+");

  private final List<Build> builds = new ArrayList<>();
  private final List<Comparison> comparisons = new ArrayList<>();
  private final List<Fingerprint> fingerprints = new ArrayList<>();

  /** The entries of a file that names no format. */
  private final List<FormatOneEntry> oldEntries = new ArrayList<>();

  private int format = 1;
  private String className = "";

  private MatrixReader() {}

  /** Without its members, every fingerprint is empty. */
  static List<Comparison> read(BufferedReader text, boolean withMembers) throws IOException {
    MatrixReader reader = new MatrixReader();
    int number = 1;
    for (String line = text.readLine(); line != null; line = text.readLine(), number++) {
      if (line.startsWith("class ") && !withMembers) {
        break;
      }
      try {
        reader.readLine(line.replace("\uFEFF", "").strip());
      } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
        throw new IOException("line " + number + " is not one that certify writes", malformed);
      }
    }
    for (FormatOneEntry entry : reader.oldEntries) {
      reader.comparisons.add(entry.migrate());
    }
    return reader.comparisons;
  }

  private void readLine(String line) throws IOException {
    if (line.isEmpty() || line.startsWith("#")) {
      return;
    }
    String[] words = SPACE.split(line, -1);
    switch (words[0]) {
      case "format" -> readFormat(Integer.parseInt(words[1]));
      case "build" -> fingerprints.add(format == 1 ? readOldEntry(words) : readBuild(words));
      case "compared" -> readComparison(words);
      case "class" -> className = words[1];
      default -> readMembers(words);
    }
  }

  private void readFormat(int named) throws IOException {
    if (named > FORMAT) {
      throw new IOException("it has format " + named + ", which only a later rowview reads");
    }
    format = named;
  }

  private Fingerprint readBuild(String[] words) {
    Map<Part, Build.Proof> proofs = new HashMap<>();
    for (int i = 5; i < words.length; i++) {
      String[] proof = value(words[i]).split("/", -1);
      proofs.put(
          Part.named(key(words[i])),
          new Build.Proof(
              Long.parseUnsignedLong(proof[0], 16), Integer.parseUnsignedInt(proof[1], 16)));
    }
    Fingerprint fingerprint = new Fingerprint();
    builds.add(new Build(words[1], words[2], words[3], checksum(words[4]), proofs, fingerprint));
    return fingerprint;
  }

  private void readComparison(String[] words) {
    List<Build> compared = new ArrayList<>();
    for (int build : numbers(words[1])) {
      compared.add(builds.get(build));
    }
    Set<Patch> passed = EnumSet.noneOf(Patch.class);
    for (String id : value(words[4]).replace('+', ',').split(",", -1)) {
      passed.add(Patch.named(id));
    }
    comparisons.add(new Comparison(compared, value(words[2]), numbers(value(words[3])), passed));
  }

  /** {@code build SPARK SCALA PARQUET ORC java=17,21 files=CHECKSUM PATCH=DIGEST...} */
  private Fingerprint readOldEntry(String[] words) {
    Set<Patch> passed = EnumSet.noneOf(Patch.class);
    for (int i = 7; i < words.length; i++) {
      passed.add(Patch.named(key(words[i])));
    }
    Versions versions =
        new Versions(
            Map.of(
                Library.SPARK.id(),
                words[1],
                Library.PARQUET.id(),
                words[3],
                Library.ORC.id(),
                words[4]),
            words[2]);
    Fingerprint fingerprint = new Fingerprint();
    oldEntries.add(
        new FormatOneEntry(
            versions, numbers(value(words[5])), checksum(words[6]), passed, fingerprint));
    return fingerprint;
  }

  private void readMembers(String[] words) {
    Map<String, Integer> members = new TreeMap<>();
    for (int i = 1; i < words.length; i++) {
      members.put(key(words[i]), Integer.parseUnsignedInt(value(words[i]), 16));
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

  private static SortedSet<Integer> numbers(String list) {
    SortedSet<Integer> numbers = new TreeSet<>();
    for (String number : list.split(",", -1)) {
      numbers.add(Integer.valueOf(number));
    }
    return numbers;
  }

  private static long checksum(String pair) {
    return Long.parseUnsignedLong(value(pair), 16);
  }

  private static String key(String pair) {
    return pair.substring(0, pair.indexOf('='));
  }

  private static String value(String pair) {
    return pair.substring(pair.indexOf('=') + 1);
  }
}
