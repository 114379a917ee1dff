package io.rowview.matrix;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * Code of the host that some patches replace or imitate.
 *
 * @param methods none stands for the whole class, with the classes nested in it
 */
record Target(Set<Patch> patches, String className, Set<String> methods) {
  static List<Target> bundled() {
    List<Target> targets = new ArrayList<>();
    Set<Patch> patches = Set.of();
    for (String line : Resources.lines("targets.txt")) {
      if (line.startsWith("[")) {
        patches = EnumSet.noneOf(Patch.class);
        for (String id : line.substring(1, line.length() - 1).split(" ", -1)) {
          patches.add(Patch.named(id));
        }
      } else {
        List<String> words = Arrays.asList(line.split(" ", -1));
        targets.add(new Target(patches, words.get(0), Set.copyOf(words.subList(1, words.size()))));
      }
    }
    return targets;
  }

  boolean covers(String type, String member) {
    if (!methods.isEmpty()) {
      return type.equals(className) && methods.contains(member);
    }
    // Scala's companion, Name$, is a class of its own and not nested in Name.
    return type.equals(className)
        || (type.length() > className.length() + 1
            && type.startsWith(className)
            && (className.endsWith("$") || type.charAt(className.length()) == '$'));
  }
}
