package io.rowview.matrix;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The runs of {@code certify} on one installation: its libraries' builds, and what passed. */
public record Comparison(
    List<Build> builds, String scala, SortedSet<Integer> javas, Set<Patch> passed) {
  public Versions versions() {
    Map<String, String> byLibrary = new TreeMap<>();
    builds.forEach(build -> byLibrary.put(build.library(), build.version()));
    return new Versions(byLibrary, scala);
  }

  /** All but the own patches of those of these libraries that were not installed. */
  public Set<Patch> patchesWithWork(List<Library> libraries) {
    Set<Patch> patches = EnumSet.allOf(Patch.class);
    libraries.stream()
        .filter(library -> generation(library).isEmpty())
        .forEach(library -> patches.removeAll(library.ownPatches()));
    return patches;
  }

  /** Nothing for a library that was absent. */
  public Optional<String> generation(Library library) {
    return builds.stream()
        .filter(build -> build.library().equals(library.id()))
        .findFirst()
        .map(Build::generation);
  }

  /**
   * Whether an installation has this one's versions. It may also have libraries that serve only a
   * file format, since an earlier rowview may not have known those.
   */
  boolean isReplacedBy(Versions found, Targets targets) {
    Versions own = versions();
    Map<String, String> byLibrary = new TreeMap<>(found.byLibrary());
    byLibrary
        .keySet()
        .removeIf(
            library ->
                !own.byLibrary().containsKey(library)
                    && Patch.ofKind(Patch.Kind.ENCODER).containsAll(targets.in(library).parts()));
    return own.equals(new Versions(byLibrary, found.scala()));
  }

  /** The patches that passed here, with the code and the generations that these builds have. */
  Set<Patch> stillProvedIn(List<Build> found) {
    Set<Patch> proved = new TreeSet<>(passed);
    for (Build now : found) {
      Optional<Build> then =
          builds.stream()
              .filter(build -> build.library().equals(now.library()))
              .filter(build -> build.generation().equals(now.generation()))
              .findFirst();
      now.proofs()
          .forEach(
              (part, proof) -> {
                if (then.filter(build -> build.proves(part, proof)).isEmpty()) {
                  proved.remove(part.patch());
                }
              });
    }
    return proved;
  }

  /** Other comparisons share these builds, so the result has copies. */
  Comparison withoutUnreachedFeatures() {
    List<Build> copies = new ArrayList<>();
    for (Build build : builds) {
      copies.add(build.without(part -> part.comparedWith().size() > 1 && !vouchesFor(part)));
    }
    return new Comparison(copies, scala, javas, passed);
  }

  private boolean vouchesFor(Part part) {
    return passed.containsAll(part.comparedWith());
  }

  boolean hasSameResultAs(Comparison other) {
    return passed.equals(other.passed) && keys().equals(other.keys());
  }

  /** The patches that passed, but that now depend on other code of one of the libraries. */
  Set<Patch> outdated(Targets current) {
    Set<Patch> outdated = EnumSet.noneOf(Patch.class);
    for (Build build : builds) {
      Targets targets = current.in(build.library());
      for (Part part : targets.parts()) {
        if (vouchesFor(part) && !build.hasProof(part, targets.of(part).hash())) {
          outdated.add(part.patch());
        }
      }
    }
    return outdated;
  }

  private Set<String> keys() {
    return builds.stream().map(Build::key).collect(Collectors.toSet());
  }
}
