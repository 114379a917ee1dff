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
 * @param checksum finds this very build without its fingerprint being taken
 * @param digests the patches that passed, each with the digest of the code that it depends on
 */
public record Build(
    Versions versions, SortedSet<Integer> javas, long checksum, Map<Patch, Long> digests) {
  static Build of(ClassFiles files, int java, Fingerprint fingerprint, Set<Patch> passed) {
    Map<Patch, Long> digests = new EnumMap<>(Patch.class);
    for (Patch patch : passed) {
      digests.put(patch, fingerprint.digest(patch));
    }
    return new Build(
        Versions.of(files), new TreeSet<>(Set.of(java)), Fingerprint.checksum(files), digests);
  }
}
