package io.rowview.matrix;

import java.util.Set;

/**
 * Code of the host that some patches replace or imitate.
 *
 * @param methods none stands for the whole class, with the classes nested in it
 */
record TargetCode(String library, Set<Patch> patches, String className, Set<String> methods) {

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
