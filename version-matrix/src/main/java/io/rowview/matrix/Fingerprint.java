package io.rowview.matrix;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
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
public final class Fingerprint {
  private static final List<Target> TARGETS = Target.bundled();

  private final SortedMap<String, Map<String, Integer>> classes;

  Fingerprint(SortedMap<String, Map<String, Integer>> classes) {
    this.classes = classes;
  }

  /** Takes the fingerprint of the code that these patches depend on. */
  public static Fingerprint of(ClassFiles files, Set<Patch> patches) {
    return of(files, patches, member -> true);
  }

  /**
   * One number for the targets and the very bytes of every class file that a fingerprint reads, so
   * that equal checksums mean equal fingerprints. It parses no instructions: that makes the JIT
   * compile ASM's largest method, which takes it a second while Spark is starting.
   */
  static long checksum(ClassFiles files) {
    Hash targets = new Hash();
    Resources.lines("targets.txt").forEach(targets::add);
    ChecksummedFiles read = new ChecksummedFiles(files);
    of(read, EnumSet.allOf(Patch.class), ClassHasher.LAYOUT::equals);
    return targets.asLong() + read.sum();
  }

  private static Fingerprint of(ClassFiles files, Set<Patch> patches, Predicate<String> members) {
    Map<String, List<Target>> byClass = new HashMap<>();
    for (Target target : TARGETS) {
      if (!Collections.disjoint(target.patches(), patches)) {
        byClass.computeIfAbsent(target.className(), unused -> new ArrayList<>()).add(target);
      }
    }
    Fingerprint fingerprint = new Fingerprint(new TreeMap<>());
    for (Map.Entry<String, List<Target>> entry : byClass.entrySet()) {
      fingerprint.read(files, entry.getKey(), entry.getValue(), members);
    }
    return fingerprint;
  }

  private void read(
      ClassFiles files, String className, List<Target> targets, Predicate<String> members) {
    Optional<byte[]> classFile = files.classFile(className);
    if (classFile.isEmpty()) {
      return;
    }
    Predicate<String> wanted =
        member -> members.test(member) && covered(targets, className, member);
    ClassHasher hasher = new ClassHasher(classFile.get(), wanted);
    classes.computeIfAbsent(className, unused -> new TreeMap<>()).putAll(hasher.members());
    for (String nested : hasher.nestedClasses()) {
      boolean unread = !classes.getOrDefault(nested, Map.of()).containsKey(ClassHasher.LAYOUT);
      if (unread && covered(targets, nested, ClassHasher.LAYOUT)) {
        read(files, nested, targets, members);
      }
    }
  }

  private static boolean covered(List<Target> targets, String className, String member) {
    for (Target target : targets) {
      if (target.covers(className, member)) {
        return true;
      }
    }
    return false;
  }

  SortedMap<String, Map<String, Integer>> classes() {
    return classes;
  }

  /** One number for all that a patch depends on: known classes in an untried mix are unknown. */
  long digest(Patch patch) {
    Hash digest = new Hash();
    for (Map.Entry<String, Map<String, Integer>> type : partFor(patch).entrySet()) {
      digest.add(type.getKey());
      // A member's hash already takes in its name.
      for (int hash : type.getValue().values()) {
        digest.add(hash);
      }
    }
    return digest.asLong();
  }

  /** The members of a patch, as {@code Class.method}, that differ from those of another build. */
  List<String> differences(Fingerprint other, Patch patch) {
    Map<String, Map<String, Integer>> ours = partFor(patch);
    Map<String, Map<String, Integer>> theirs = other.partFor(patch);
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

  private SortedMap<String, Map<String, Integer>> partFor(Patch patch) {
    SortedMap<String, Map<String, Integer>> part = new TreeMap<>();
    for (Target target : TARGETS) {
      if (!target.patches().contains(patch)) {
        continue;
      }
      // The range holds the class and those nested in it.
      String name = target.className();
      for (var type : classes.subMap(name, name.concat("$\uffff")).entrySet()) {
        for (Map.Entry<String, Integer> member : type.getValue().entrySet()) {
          if (target.covers(type.getKey(), member.getKey())) {
            part.computeIfAbsent(type.getKey(), unused -> new TreeMap<>())
                .put(member.getKey(), member.getValue());
          }
        }
      }
    }
    return part;
  }
}
