package io.rowview.advice;

import io.rowview.matrix.Patch;
import java.util.Set;

/**
 * A method of the host, and the advice that is inlined into it.
 *
 * @param method a name, which stands for all its overloads, or a name with a descriptor
 * @param patches those that need the hook; one that none needs only observes, on any build
 * @param supersededBy the hook is left out where the method already calls one of these
 */
public record Hook(
    String className,
    String method,
    Class<?> advice,
    Set<Patch> patches,
    Set<String> supersededBy) {

  Hook(String className, String method, Class<?> advice, Patch... patches) {
    this(className, method, advice, Set.of(patches), Set.of());
  }

  Hook unlessItCalls(String... methodNames) {
    return new Hook(className, method, advice, patches, Set.of(methodNames));
  }

  public boolean matches(String name, String descriptor) {
    return method.equals(name) || method.equals(name.concat(descriptor));
  }
}
