package io.rowview.matrix;

import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * One build of one library, on which patches gave stock's bytes with a generation of advice.
 *
 * @param checksum finds this very build without its fingerprint being taken
 * @param proofs for the patches that passed, and that have targets in the library
 */
record Build(
    String library,
    String version,
    String generation,
    long checksum,
    Map<Patch, Proof> proofs,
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
    Map<Patch, Proof> proofs = new EnumMap<>(Patch.class);
    for (Patch patch : targets.patches()) {
      proofs.put(patch, new Proof(fingerprint.digest(targets.of(patch)), targets.of(patch).hash()));
    }
    return new Build(
        library.id(),
        library.versionIn(files),
        generation,
        Fingerprint.checksum(files, targets),
        proofs,
        fingerprint);
  }

  Build provingOnly(Set<Patch> passed) {
    Map<Patch, Proof> kept = new TreeMap<>(proofs);
    kept.keySet().retainAll(passed);
    return new Build(library, version, generation, checksum, kept, fingerprint);
  }

  /** Equal for the entries that several comparisons made of one build. */
  String key() {
    return String.join(" ", library, version, generation, Long.toHexString(checksum));
  }

  /** Whether the patch passed here when it had the targets with this hash. */
  boolean hasProof(Patch patch, int targets) {
    Proof proof = proofs.get(patch);
    return proof != null && proof.targets == targets;
  }

  boolean proves(Patch patch, Proof found) {
    Proof proof = proofs.get(patch);
    return proof != null && proof.targets == found.targets && proof.digest == found.digest;
  }
}
