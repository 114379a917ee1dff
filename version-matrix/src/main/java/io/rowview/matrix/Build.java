package io.rowview.matrix;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * One build of one library, on which patches gave stock's bytes with a generation of advice.
 *
 * @param checksum finds this very build without its fingerprint being taken
 * @param proofs for the patches that passed and their features, if they have targets in the library
 */
record Build(
    String library,
    String version,
    String generation,
    long checksum,
    Map<Part, Proof> proofs,
    Fingerprint fingerprint) {
  /**
   * The code that a patch depends on in a build.
   *
   * @param targets the hash of the list of that code, which a later rowview may have changed
   */
  record Proof(long digest, int targets) {}

  /** The targets are those in this library. It is as if all their patches had passed. */
  static Build of(Library library, String generation, ClassFiles files, Targets targets) {
    Fingerprint fingerprint = Fingerprint.of(files, targets);

    return new Build(
        library.id(),
        library.versionIn(files),
        generation,
        Fingerprint.checksum(files, targets),
        fingerprint.proofs(targets),
        fingerprint);
  }

  Build provingOnly(Set<Patch> passed) {
    return without(part -> !passed.contains(part.patch()));
  }

  Build without(Predicate<Part> unproved) {
    Map<Part, Proof> kept = new HashMap<>(proofs);
    kept.keySet().removeIf(unproved);
    return new Build(library, version, generation, checksum, kept, fingerprint);
  }

  /** Equal for the entries that several comparisons made of one build. */
  String key() {
    return String.join(" ", library, version, generation, Long.toHexString(checksum));
  }

  /** Whether the part passed here when it had the targets with this hash. */
  boolean hasProof(Part part, int targets) {
    Proof proof = proofs.get(part);
    return proof != null && proof.targets == targets;
  }

  boolean proves(Part part, Proof found) {
    Proof proof = proofs.get(part);
    return proof != null && proof.targets == found.targets && proof.digest == found.digest;
  }
}
