package io.rowview.reflect;

import org.jspecify.annotations.Nullable;

/**
 * A member of a library's class that cannot be linked against. Each is a constant in one adapter,
 * and is looked up when it is first used. The matrix has vouched for the class, so a missing member
 * is a {@link LinkageError}.
 */
public abstract sealed class HostMember permits HostField, HostMethod, HostConstructor {
  /** A class that is given by name is the one that the declaring adapter sees. */
  static final StackWalker ADAPTER =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private final Class<?> seenFrom;
  private final String className;
  private final String name;
  private volatile @Nullable Class<?> owner;

  HostMember(Class<?> seenFrom, String className, String name) {
    this.seenFrom = seenFrom;
    this.className = className;
    this.name = name;
  }

  /** The class that declares the member. */
  public final String className() {
    return className;
  }

  public final String name() {
    return name;
  }

  public final Class<?> owner() {
    Class<?> known = owner;
    try {
      if (known == null) {
        known = Class.forName(className, false, seenFrom.getClassLoader());
        owner = known;
      }
      return known;
    } catch (ClassNotFoundException absent) {
      throw new LinkageError(toString(), absent);
    }
  }

  @Override
  public final String toString() {
    return className + "." + name;
  }
}
