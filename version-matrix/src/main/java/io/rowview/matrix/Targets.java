package io.rowview.matrix;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * The code of the libraries that each patch hooks, reaches into or imitates. In its text form a
 * heading names a library and patches or {@linkplain Feature features}, and each line beneath it a
 * class.
 *
 * <pre>
 * [spark: views group]
 * org.example.Whole
 * org.example.InPart oneMethod another &lt;fields&gt;
 * org.example.AllBut -oneMethod -another
 * org.example.Shortcut oneMethod@start
 * </pre>
 *
 * A class alone stands for all its members and nested classes. Names after it narrow that to those
 * methods, with their overloads and lambdas, and names behind a minus leave those out. With {@code
 * @start}, a method counts only up to its first return, for a patch that skips no other path. A class that
 * a build lacks counts as absent. In a heading, {@code encoders} stands for the patches of all file
 * formats.
 */
public final class Targets {
  private final List<TargetCode> all;

  private Targets(List<TargetCode> all) {
    this.all = all;
  }

  public static Targets parse(String text) {
    List<TargetCode> targets = new ArrayList<>();
    String library = "";
    Set<Part> parts = Set.of();
    for (String line : text.split("\n", -1)) {
      List<String> words = Arrays.asList(line.strip().split(" ", -1));
      if (line.startsWith("[")) {
        library = line.substring(1, line.indexOf(':'));
        parts = new HashSet<>();
        for (String id : words.subList(1, words.size())) {
          String name = id.replace("]", "");
          parts.addAll(
              name.equals("encoders")
                  ? Patch.ofKind(Patch.Kind.ENCODER)
                  : Set.of(Part.named(name)));
        }
      } else if (!line.isBlank() && !line.startsWith("#")) {
        targets.add(new TargetCode(library, parts, words.get(0), methodsOf(words)));
      }
    }
    return new Targets(targets);
  }

  private static Set<String> methodsOf(List<String> line) {
    List<String> methods = line.subList(1, line.size());
    for (String method : methods) {
      if (method.startsWith(TargetCode.LEFT_OUT) != line.get(1).startsWith(TargetCode.LEFT_OUT)) {
        throw new IllegalArgumentException(line.get(0) + " both names methods and leaves some out");
      }
    }
    return Set.copyOf(methods);
  }

  /** These, and what a library's own patches depend on, for those of one that has relocated it. */
  public Targets withCopyOf(Library carried, Library carrier, String prefix) {
    List<TargetCode> more = new ArrayList<>(all);
    for (TargetCode target : in(carried.id()).all) {
      if (target.parts().containsAll(carried.ownPatches())) {
        more.add(
            new TargetCode(
                carrier.id(),
                Set.copyOf(carrier.ownPatches()),
                prefix.concat(target.className()),
                target.methods()));
      }
    }
    return new Targets(more);
  }

  /** Whether a change to a field of this class would refuse the patch, or a feature of it. */
  public boolean coverFields(Patch patch, String className) {
    return coverMethod(patch, className, ClassHasher.LAYOUT);
  }

  /** Whether a change to this method would refuse the patch, or a feature of it. */
  public boolean coverMethod(Patch patch, String className, String method) {
    String member = ClassHasher.memberOf(method);
    return parts().stream()
        .filter(part -> part.belongsTo(patch))
        .map(this::of)
        .anyMatch(
            own ->
                own.cover(className, member)
                    || own.cover(className, member.concat(ClassHasher.START)));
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

  Targets of(Part part) {
    List<TargetCode> some = new ArrayList<>();
    for (TargetCode target : all) {
      if (target.parts().contains(part)) {
        some.add(target);
      }
    }
    return new Targets(some);
  }

  SortedSet<Part> parts() {
    SortedSet<Part> parts = new TreeSet<>(Part.BY_ID);
    for (TargetCode target : all) {
      parts.addAll(target.parts());
    }
    return parts;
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
