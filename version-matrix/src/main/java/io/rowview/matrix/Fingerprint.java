package io.rowview.matrix;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/** A hash of each member that some patch depends on, in one build. An absent class has no entry. */
final class Fingerprint {
  private final SortedMap<String, Map<String, Integer>> classes = new TreeMap<>();

  static Fingerprint of(ClassFiles files, Targets targets) {
    return of(files, targets, member -> true);
  }

  /**
   * One number for the targets and the very bytes of every class file that a fingerprint reads, so
   * that equal checksums mean equal fingerprints. It parses no instructions: that makes the JIT
   * compile ASM's largest method, which takes it a second while Spark is starting.
   */
  static long checksum(ClassFiles files, Targets targets) {
    Hash named = new Hash();
    for (Part part : targets.parts()) {
      named.add(part.id()).add(targets.of(part).hash());
    }
    ChecksummedFiles read = new ChecksummedFiles(files);
    of(read, targets, ClassHasher.LAYOUT::equals);
    return named.asLong() + read.sum();
  }

  private static Fingerprint of(ClassFiles files, Targets targets, Predicate<String> members) {
    Fingerprint fingerprint = new Fingerprint();
    for (Map.Entry<String, Targets> entry : targets.byClass().entrySet()) {
      fingerprint.read(files, entry.getKey(), entry.getValue(), members);
    }
    return fingerprint;
  }

  private void read(
      ClassFiles files, String className, Targets targets, Predicate<String> members) {
    Optional<byte[]> classFile = files.classFile(className);
    if (classFile.isEmpty()) {
      return;
    }
    Predicate<String> wanted = member -> members.test(member) && targets.cover(className, member);
    ClassHasher hasher = new ClassHasher(classFile.get(), wanted);
    classes.computeIfAbsent(className, unused -> new TreeMap<>()).putAll(hasher.members());
    for (String nested : hasher.nestedClasses()) {
      boolean unread = !classes.getOrDefault(nested, Map.of()).containsKey(ClassHasher.LAYOUT);
      if (unread && targets.cover(nested, ClassHasher.LAYOUT)) {
        read(files, nested, targets, members);
      }
    }
  }

  SortedMap<String, Map<String, Integer>> classes() {
    return classes;
  }

  /** For each part that has some of these targets. */
  Map<Part, Build.Proof> proofs(Targets targets) {
    Map<Part, Build.Proof> proofs = new HashMap<>();
    for (Part part : targets.parts()) {
      Targets own = targets.of(part);
      proofs.put(part, new Build.Proof(digest(own), own.hash()));
    }
    return proofs;
  }

  /** One number for all these targets: known classes in an untried mix are unknown. */
  long digest(Targets targets) {
    Hash digest = new Hash();
    for (Map.Entry<String, Map<String, Integer>> type : partFor(targets).entrySet()) {
      digest.add(type.getKey());
      // A member's hash already takes in its name.
      for (int hash : type.getValue().values()) {
        digest.add(hash);
      }
    }
    return digest.asLong();
  }

  /** The targeted members, as {@code Class.method}, that differ from those of another build. */
  List<String> differences(Fingerprint other, Targets targets) {
    Map<String, Map<String, Integer>> ours = partFor(targets);
    Map<String, Map<String, Integer>> theirs = other.partFor(targets);
    List<String> differences = new ArrayList<>();
    for (String className : union(ours.keySet(), theirs.keySet())) {
      Map<String, Integer> left = ours.getOrDefault(className, Map.of());
      Map<String, Integer> right = theirs.getOrDefault(className, Map.of());
      for (String member : union(left.keySet(), right.keySet())) {
        if (!Objects.equals(left.get(member), right.get(member))) {
          differences.add(className.substring(className.lastIndexOf('.') + 1) + "." + member);
        }
      }
    }
    return differences;
  }

  private static Set<String> union(Set<String> left, Set<String> right) {
    Set<String> union = new TreeSet<>(left);
    union.addAll(right);
    return union;
  }

  private SortedMap<String, Map<String, Integer>> partFor(Targets targets) {
    SortedMap<String, Map<String, Integer>> part = new TreeMap<>();
    for (Map.Entry<String, Targets> target : targets.byClass().entrySet()) {
      // The range holds the class and those nested in it.
      String name = target.getKey();
      for (var type : classes.subMap(name, name.concat("$\uffff")).entrySet()) {
        for (Map.Entry<String, Integer> member : type.getValue().entrySet()) {
          if (target.getValue().cover(type.getKey(), member.getKey())) {
            part.computeIfAbsent(type.getKey(), unused -> new TreeMap<>())
                .put(member.getKey(), member.getValue());
          }
        }
      }
    }
    return part;
  }
}
