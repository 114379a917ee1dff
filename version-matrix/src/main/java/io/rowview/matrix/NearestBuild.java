package io.rowview.matrix;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Says why a patch or a feature is refused, by naming what differs from the nearest known build.
 */
record NearestBuild(Library library, Fingerprint found, String ownSpark) {
  private static final int NAMED_DIFFERENCES = 3;

  /** Each part that has some of these targets and is not admitted, with why. */
  Map<Part, String> refusals(Targets targets, Set<Part> admitted, List<Comparison> known) {
    Map<Part, String> refusals = new HashMap<>();
    for (Part part : targets.parts()) {
      if (!admitted.contains(part)) {
        refusals.put(part, explain(part, targets.of(part), known));
      }
    }
    return refusals;
  }

  /** Of builds that differ alike, it names one that was compared with the same Spark. */
  private String explain(Part part, Targets targets, List<Comparison> known) {
    int hash = targets.hash();
    // Builds with one digest differ alike, and comparing them all would slow start-up.
    Map<Long, List<String>> byDigest = new HashMap<>();
    List<String> nearest = List.of();
    String name = "";
    int least = Integer.MAX_VALUE;
    for (Comparison comparison : known) {
      for (Build build : comparison.builds()) {
        Build.Proof proof = build.proofs().get(part);
        if (proof == null || proof.targets() != hash || !build.library().equals(library.id())) {
          continue;
        }
        List<String> differences =
            byDigest.computeIfAbsent(
                proof.digest(), unused -> found.differences(build.fingerprint(), targets));
        String spark = comparison.versions().of(Library.SPARK);
        int distance = differences.size() * 2 + (spark.equals(ownSpark) ? 0 : 1);
        if (distance <= least) {
          least = distance;
          nearest = differences;
          name =
              "Spark "
                  + spark
                  + (library.equals(Library.SPARK) ? "" : "'s " + library + " " + build.version());
        }
      }
    }
    return nearest.isEmpty()
        ? "it has not passed the comparisons on this build"
        : words(nearest) + " from " + name;
  }

  private static String words(List<String> members) {
    List<String> named = new ArrayList<>(members);
    named.sort(Comparator.comparing(member -> member.contains("<")));
    int more = named.size() - NAMED_DIFFERENCES;
    return String.join(", ", more > 0 ? named.subList(0, NAMED_DIFFERENCES) : named)
        + (more > 0 ? " and " + more + " more" : "")
        + (named.size() == 1 ? " differs" : " differ");
  }
}
