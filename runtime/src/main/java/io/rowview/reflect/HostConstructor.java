package io.rowview.reflect;

import org.jspecify.annotations.Nullable;

/** A public constructor whose descriptor differs between Scala 2.12 and 2.13. */
public final class HostConstructor extends HostMember {
  private HostConstructor(Class<?> owner) {
    super(owner, owner.getName(), "<init>");
  }

  public static HostConstructor of(Class<?> owner) {
    return new HostConstructor(owner);
  }

  public Object call(@Nullable Object... arguments) {
    return Reflection.construct(owner(), arguments);
  }
}
