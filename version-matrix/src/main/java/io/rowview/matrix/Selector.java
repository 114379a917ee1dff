package io.rowview.matrix;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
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
      if (build.checksum() == checksum && build.proofs().keySet().containsAll(targets.patches())) {
        return Optional.of(build.generation());
      }
    }
    return Optional.empty();
  }

  /** A generation, and the patches that are known to be right with it. */
  record Match(Optional<String> generation, Set<Patch> patches) {}

  /** A copy has one adapter, so it gets the generation that admits the most patches. */
  Match byFingerprint(Fingerprint found) {
    Map<Patch, Build.Proof> proofs = new EnumMap<>(Patch.class);
    for (Patch patch : targets.patches()) {
      proofs.put(patch, new Build.Proof(found.digest(targets.of(patch)), targets.of(patch).hash()));
    }
    Map<String, Set<Patch>> admitted = new LinkedHashMap<>();
    for (Build build : builds) {
      for (Map.Entry<Patch, Build.Proof> proof : proofs.entrySet()) {
        if (build.proves(proof.getKey(), proof.getValue())) {
          admitted
              .computeIfAbsent(build.generation(), unused -> EnumSet.noneOf(Patch.class))
              .add(proof.getKey());
        }
      }
    }
    Match best = new Match(Optional.empty(), Set.of());
    for (Map.Entry<String, Set<Patch>> generation : admitted.entrySet()) {
      if (generation.getValue().size() > best.patches.size()) {
        best = new Match(Optional.of(generation.getKey()), generation.getValue());
      }
    }
    return best;
  }
}
