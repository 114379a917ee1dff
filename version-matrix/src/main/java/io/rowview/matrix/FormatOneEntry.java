package io.rowview.matrix;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;

/** An entry in a file of rowview 0.1.0, which had one for Spark, parquet-java and ORC together. */
record FormatOneEntry(
    Versions versions,
    SortedSet<Integer> javas,
    long checksum,
    Set<Patch> passed,
    Fingerprint fingerprint) {

  /** Splits the entry into a build for each library, and keeps every member's hash. */
  Comparison migrate() {
    List<Build> builds = new ArrayList<>();
    for (Library library : List.of(Library.SPARK, Library.PARQUET, Library.ORC)) {
      Fingerprint part = new Fingerprint();
      part.classes().putAll(fingerprint.classes());
      part.classes().keySet().removeIf(className -> !libraryOf(className).equals(library));
      Map<Part, Build.Proof> proofs = part.proofs(EarlierTargets.WIDER.in(library.id()));
      proofs.keySet().retainAll(passed);
      String version = versions.of(library);
      builds.add(
          new Build(
              library.id(), version, library.likelyGeneration(version), checksum, proofs, part));
    }
    return new Comparison(builds, versions.scala(), javas, passed);
  }

  private static Library libraryOf(String className) {
    if (className.startsWith("org.apache.spark.")) {
      return Library.SPARK;
    }
    return className.startsWith("org.apache.parquet.") ? Library.PARQUET : Library.ORC;
  }
}
