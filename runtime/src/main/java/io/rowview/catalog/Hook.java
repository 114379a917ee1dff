package io.rowview.catalog;

import io.rowview.matrix.Patch;
import java.util.Set;

/**
 * A method of a library, and the advice that is inlined into it.
 *
 * @param method a name, which stands for all its overloads, or a name with a descriptor
 * @param patches those that need the hook; one that none needs only observes, on any build
 * @param skippedGenerations the library's generations that do without the hook
 */
public record Hook(
    String className,
    String method,
    Class<?> advice,
    Set<Patch> patches,
    Set<String> skippedGenerations) {
  public Hook(String className, String method, Class<?> advice, Patch... patches) {
    this(className, method, advice, Set.of(patches), Set.of());
  }

  public Hook exceptOn(String... generations) {
    return new Hook(className, method, advice, patches, Set.of(generations));
  }

  public boolean matches(String name, String descriptor) {
    return method.equals(name) || method.equals(name.concat(descriptor));
  }
}
