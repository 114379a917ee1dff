package io.rowview.matrix;

import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * An installation on which patches gave stock's bytes.
 *
 * @param javas the Java versions that the comparisons ran on
 * @param digests the patches that passed, each with the digest of the code that it depends on
 */
public record Build(Versions versions, SortedSet<Integer> javas, Map<Patch, Long> digests) {
  static Build of(Versions versions, int java, Fingerprint fingerprint, Set<Patch> passed) {
    Map<Patch, Long> digests = new EnumMap<>(Patch.class);
    for (Patch patch : passed) {
      digests.put(patch, fingerprint.digest(patch));
    }
    return new Build(versions, new TreeSet<>(Set.of(java)), digests);
  }
}
