package io.rowview.reflect;

import java.lang.reflect.Method;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A method of a library's class: a private one, or one whose descriptor differs between Scalas. */
public final class HostMethod extends HostMember {
  private volatile @Nullable Method found;

  private HostMethod(Class<?> seenFrom, String className, String name) {
    super(seenFrom, className, name);
  }

  public static HostMethod of(Class<?> owner, String name) {
    return new HostMethod(owner, owner.getName(), name);
  }

  public static HostMethod of(String className, String name) {
    return new HostMethod(ADAPTER.getCallerClass(), className, name);
  }

  /** Calls a method that returns an object, and throws what it throws. */
  public Object call(Object owner, Object... arguments) {
    return Objects.requireNonNull(
        Reflection.invoke(method(arguments.length), owner, arguments), name());
  }

  /** Calls a method for its effect, and throws what it throws. */
  public void run(Object owner, Object... arguments) {
    Reflection.invoke(method(arguments.length), owner, arguments);
  }

  private Method method(int arity) {
    Method method = found;
    if (method == null) {
      method =
          Reflection.method(owner().getDeclaredMethods(), name(), arity)
              .orElseThrow(() -> new NoSuchMethodError(toString()));
      found = method;
    }
    return method;
  }
}
