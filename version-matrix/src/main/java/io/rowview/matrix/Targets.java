package io.rowview.matrix;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * The code of the libraries that each patch hooks, reaches into or imitates. In its text form a
 * heading names a library and patches, and each line beneath it a class.
 *
 * <pre>
 * [spark: views group]
 * org.example.Whole
 * org.example.InPart oneMethod another &lt;fields&gt;
 * </pre>
 *
 * A class alone stands for all its members and nested classes. Names after it narrow that to those
 * methods, with their overloads and lambdas. A class that a build lacks counts as absent. In a
 * heading, {@code encoders} stands for the patches of all file formats.
 */
public final class Targets {
  private final List<TargetCode> all;

  private Targets(List<TargetCode> all) {
    this.all = all;
  }

  public static Targets parse(String text) {
    List<TargetCode> targets = new ArrayList<>();
    String library = "";
    Set<Patch> patches = Set.of();
    for (String line : text.split("\n", -1)) {
      List<String> words = Arrays.asList(line.strip().split(" ", -1));
      if (line.startsWith("[")) {
        library = line.substring(1, line.indexOf(':'));
        patches = EnumSet.noneOf(Patch.class);
        for (String id : words.subList(1, words.size())) {
          String name = id.replace("]", "");
          patches.addAll(
              name.equals("encoders")
                  ? Patch.ofKind(Patch.Kind.ENCODER)
                  : Set.of(Patch.named(name)));
        }
      } else if (!line.isBlank() && !line.startsWith("#")) {
        targets.add(
            new TargetCode(
                library, patches, words.get(0), Set.copyOf(words.subList(1, words.size()))));
      }
    }
    return new Targets(targets);
  }

  /** These, and what a library's own patches depend on, for those of one that has relocated it. */
  public Targets withCopyOf(Library carried, Library carrier, String prefix) {
    List<TargetCode> more = new ArrayList<>(all);
    for (TargetCode target : in(carried.id()).all) {
      if (target.patches().containsAll(carried.ownPatches())) {
        more.add(
            new TargetCode(
                carrier.id(),
                carrier.ownPatches(),
                prefix.concat(target.className()),
                target.methods()));
      }
    }
    return new Targets(more);
  }

  /** Whether a change to this field of a class would change the patch's fingerprint. */
  public boolean coverFields(Patch patch, String className) {
    return of(patch).cover(className, ClassHasher.LAYOUT);
  }

  /** Whether a change to this method would change the patch's fingerprint. */
  public boolean coverMethod(Patch patch, String className, String method) {
    return of(patch).cover(className, ClassHasher.memberOf(method));
  }

  /** The name that a target gives a method. A lambda has that of the method that it lies in. */
  public static String nameOf(String method) {
    return ClassHasher.memberOf(method);
  }

  Targets in(String library) {
    List<TargetCode> some = new ArrayList<>();
    for (TargetCode target : all) {
      if (target.library().equals(library)) {
        some.add(target);
      }
    }
    return new Targets(some);
  }

  Targets of(Patch patch) {
    List<TargetCode> some = new ArrayList<>();
    for (TargetCode target : all) {
      if (target.patches().contains(patch)) {
        some.add(target);
      }
    }
    return new Targets(some);
  }

  Set<Patch> patches() {
    Set<Patch> patches = EnumSet.noneOf(Patch.class);
    for (TargetCode target : all) {
      patches.addAll(target.patches());
    }
    return patches;
  }

  Map<String, Targets> byClass() {
    Map<String, Targets> byClass = new HashMap<>();
    for (TargetCode target : all) {
      byClass
          .computeIfAbsent(target.className(), unused -> new Targets(new ArrayList<>()))
          .all
          .add(target);
    }
    return byClass;
  }

  boolean cover(String className, String member) {
    for (TargetCode target : all) {
      if (target.covers(className, member)) {
        return true;
      }
    }
    return false;
  }

  /** Of the classes and methods that are named, in any order. */
  int hash() {
    SortedSet<String> names = new TreeSet<>();
    for (TargetCode target : all) {
      if (target.methods().isEmpty()) {
        names.add(target.className());
      }
      for (String method : target.methods()) {
        names.add(target.className() + " " + method);
      }
    }
    return new Hash().add(String.join(",", names)).asInt();
  }
}
