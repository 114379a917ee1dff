package io.rowview.matrix;

import java.util.Set;

/**
 * Code of the host that some patches or features replace or imitate.
 *
 * @param methods those that it is narrowed to, or each behind a minus those that it leaves out
 */
record TargetCode(String library, Set<Part> parts, String className, Set<String> methods) {
  static final String LEFT_OUT = "-";

  boolean covers(String type, String member) {
    boolean whole =
        (methods.isEmpty() || methods.iterator().next().startsWith(LEFT_OUT))
            && !member.endsWith(ClassHasher.START);
    if (type.equals(className)) {
      return whole ? !methods.contains(LEFT_OUT.concat(member)) : methods.contains(member);
    }
    // Scala's companion, Name$, is a class of its own and not nested in Name.
    return whole
        && type.length() > className.length() + 1
        && type.startsWith(className)
        && (className.endsWith("$") || type.charAt(className.length()) == '$');
  }
}
