package io.rowview.reflect;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The JDK's reflection, with exceptions as they would be if the code had been linked. */
final class Reflection {
  private Reflection() {}

  /** Also finds a field that Scala has renamed to {@code some$Owner$$name}. */
  static Optional<Field> declaredField(Class<?> owner, String name) {
    for (Field field : owner.getDeclaredFields()) {
      if (field.getName().equals(name) || field.getName().endsWith("$$" + name)) {
        field.setAccessible(true);
        return Optional.of(field);
      }
    }
    return Optional.empty();
  }

  static Optional<Method> method(Method[] candidates, String name, int arity) {
    for (Method method : candidates) {
      if (method.getName().equals(name)
          && method.getParameterCount() == arity
          && !method.isBridge()) {
        method.setAccessible(true);
        return Optional.of(method);
      }
    }
    return Optional.empty();
  }

  static @Nullable Object read(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException refused) {
      throw new LinkageError(field.toString(), refused);
    }
  }

  static void write(Field field, Object owner, @Nullable Object value) {
    try {
      field.set(owner, value);
    } catch (IllegalAccessException refused) {
      throw new LinkageError(field.toString(), refused);
    }
  }

  static @Nullable Object invoke(Method method, Object owner, Object... arguments) {
    try {
      return method.invoke(owner, arguments);
    } catch (InvocationTargetException thrown) {
      throw rethrow(Objects.requireNonNullElse(thrown.getCause(), thrown));
    } catch (IllegalAccessException refused) {
      throw new LinkageError(method.toString(), refused);
    }
  }

  /** Calls the public constructor that takes this many arguments. */
  static Object construct(Class<?> type, @Nullable Object... arguments) {
    for (Constructor<?> constructor : type.getConstructors()) {
      if (constructor.getParameterCount() == arguments.length) {
        return construct(constructor, arguments);
      }
    }
    throw new NoSuchMethodError(type.getName() + ".<init>");
  }

  static Object construct(Constructor<?> constructor, @Nullable Object... arguments) {
    try {
      return constructor.newInstance(arguments);
    } catch (InvocationTargetException thrown) {
      throw rethrow(Objects.requireNonNullElse(thrown.getCause(), thrown));
    } catch (ReflectiveOperationException refused) {
      throw new LinkageError(constructor.toString(), refused);
    }
  }

  @SuppressWarnings("unchecked") // The cast is erased, so a checked exception passes as it is.
  private static <T extends Throwable> RuntimeException rethrow(Throwable thrown) throws T {
    throw (T) thrown;
  }
}
