package io.rowview.matrix;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds one copy of a library among the known builds. */
final class Selector {

  private final Targets targets;
  private final List<Build> builds = new ArrayList<>();

  /** Of builds that fit alike, that of the earliest comparison is taken. */
  Selector(Library library, Targets all, List<Comparison> known) {

    this.targets = all.in(library.id());
    for (Comparison comparison : known) {
      for (Build build : comparison.builds()) {
        if (build.library().equals(library.id())
            && library.generations().contains(build.generation())) {
          builds.add(build);
        }
      }
    }
  }

  /** The generation of a build with the very same class files, on which every patch passed. */
  Optional<String> byChecksum(ClassFiles files) {
    long checksum = Fingerprint.checksum(files, targets);
    for (Build build : builds) {
      if (build.checksum() == checksum && build.proofs().keySet().containsAll(targets.parts())) {
        return Optional.of(build.generation());
      }
    }
    return Optional.empty();
  }

  /** A generation, and the parts that are known to be right with it. */
  record Match(Optional<String> generation, Set<Part> parts) {}

  /** A copy has one adapter. It gets the generation that admits the most patches, then features. */
  Match byFingerprint(Fingerprint found) {
    Map<Part, Build.Proof> proofs = found.proofs(targets);
    Map<String, Set<Part>> admitted = new LinkedHashMap<>();
    for (Build build : builds) {
      for (Map.Entry<Part, Build.Proof> proof : proofs.entrySet()) {
        if (build.proves(proof.getKey(), proof.getValue())) {
          admitted
              .computeIfAbsent(build.generation(), unused -> new HashSet<>())
              .add(proof.getKey());
        }
      }
    }
    Comparator<Set<Part>> byWorth =
        Comparator.<Set<Part>>comparingLong(
                parts -> parts.stream().filter(Patch.class::isInstance).count())
            .thenComparingInt(Set::size);
    Match best = new Match(Optional.empty(), Set.of());
    for (Map.Entry<String, Set<Part>> generation : admitted.entrySet()) {
      if (byWorth.compare(generation.getValue(), best.parts) > 0) {
        best = new Match(Optional.of(generation.getKey()), generation.getValue());
      }
    }
    return best;
  }
}
