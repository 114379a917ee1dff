package io.rowview.matrix;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Shows each of Spark's patch releases to a matrix that has only the releases before it. */
final class Replay {
  /** Those of a copy of flat Parquet files. */
  private static final Set<Part> FLAT_PARQUET =
      Set.of(Patch.SCAN, Patch.FILLS, Patch.VIEWS, Patch.PARQUET);

  private Replay() {}

  /** The arguments are the files of targets. */
  public static void main(String[] files) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String file : files) {
      text.append(Files.readString(Path.of(file))).append('\n');
    }
    Targets targets = Targets.parse(text.toString());
    Map<String, Map<Part, String>> losses =
        lossesByRelease(new Matrix(targets, Optional.empty()).inFull(), targets);
    List<String> flat = new ArrayList<>();
    losses.forEach(
        (release, lost) -> {
          System.out.println("Spark " + release + (lost.isEmpty() ? " loses nothing" : " loses"));
          lost.forEach((part, why) -> System.out.printf("  %-18s %s%n", part.id(), why));
          if (lost.keySet().stream().anyMatch(FLAT_PARQUET::contains)) {
            flat.add(release);
          }
        });
    System.out.printf(
        "%n%d of %d patch releases lose a patch of a flat Parquet write: %s%n",
        flat.size(), losses.size(), String.join(", ", flat));
  }

  /** The comparisons must be in the order of their versions. */
  static Map<String, Map<Part, String>> lossesByRelease(List<Comparison> all, Targets targets) {
    Map<String, Map<Part, String>> losses = new LinkedHashMap<>();
    for (Comparison comparison : all) {
      String release = comparison.versions().of(Library.SPARK);
      if (release.endsWith(".0")) {
        continue;
      }
      List<Comparison> earlier =
          all.stream()
              .filter(other -> Versions.compare(other.versions().of(Library.SPARK), release) < 0)
              .toList();
      Map<Part, String> lost = losses.computeIfAbsent(release, unused -> new TreeMap<>(Part.BY_ID));
      for (Library library : List.of(Library.SPARK, Library.PARQUET, Library.ORC)) {
        for (Build build : comparison.builds()) {
          if (build.library().equals(library.id())) {
            Set<Part> admitted =
                new Selector(library, targets, earlier).byFingerprint(build.fingerprint()).parts();
            new NearestBuild(library, build.fingerprint(), release)
                .refusals(targets.in(library.id()), admitted, earlier)
                .forEach(lost::putIfAbsent);
          }
        }
      }
    }
    return losses;
  }
}
