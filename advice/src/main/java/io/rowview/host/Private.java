package io.rowview.host;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/**
 * Reflection on the host's private members. The matrix has vouched for the classes, so a missing
 * member is a {@link LinkageError}.
 */
public final class Private {
  /** Members that have been looked up: fields by name, methods by name and arity. */
  private static final ClassValue<Map<String, Object>> FOUND =
      new ClassValue<>() {
        @Override
        protected Map<String, Object> computeValue(Class<?> owner) {
          return new ConcurrentHashMap<>();
        }
      };

  private Private() {}

  public static Class<?> type(String name) {
    return optionalType(name).orElseThrow(() -> new NoClassDefFoundError(name));
  }

  public static Optional<Class<?>> optionalType(String name) {
    try {
      return Optional.of(Class.forName(name, false, Private.class.getClassLoader()));
    } catch (ClassNotFoundException absent) {
      return Optional.empty();
    }
  }

  public static Field field(Class<?> owner, String name) {
    return (Field)
        FOUND
            .get(owner)
            .computeIfAbsent(
                name,
                unused ->
                    optionalField(owner, name)
                        .orElseThrow(() -> new NoSuchFieldError(owner.getName() + "." + name)));
  }

  /** Also finds a field that Scala has renamed to {@code some$Owner$$name}. */
  public static Optional<Field> optionalField(Class<?> owner, String name) {
    for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (field.getName().equals(name) || field.getName().endsWith("$$" + name)) {
          field.setAccessible(true);
          return Optional.of(field);
        }
      }
    }
    return Optional.empty();
  }

  /** The first method of this name and arity that is not a bridge, in a class or above it. */
  public static Method method(Class<?> owner, String name, int arity) {
    return (Method)
        FOUND.get(owner).computeIfAbsent(name + '/' + arity, unused -> find(owner, name, arity));
  }

  private static Method find(Class<?> owner, String name, int arity) {
    for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
      for (Method method : type.getDeclaredMethods()) {
        if (method.getName().equals(name)
            && method.getParameterCount() == arity
            && !method.isBridge()) {
          method.setAccessible(true);
          return method;
        }
      }
    }
    return Arrays.stream(owner.getMethods())
        .filter(method -> method.getName().equals(name) && method.getParameterCount() == arity)
        .findFirst()
        .orElseThrow(() -> new NoSuchMethodError(owner.getName() + "." + name));
  }

  public static MethodHandle handle(Method method) {
    try {
      return MethodHandles.lookup().unreflect(method);
    } catch (IllegalAccessException refused) {
      throw new LinkageError(method.toString(), refused);
    }
  }

  public static Object get(Field field, Object owner) {
    return Objects.requireNonNull(getNullable(field, owner), field.getName());
  }

  public static Object get(Object owner, String name) {
    return get(field(owner.getClass(), name), owner);
  }

  public static @Nullable Object getNullable(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException refused) {
      throw new LinkageError(field.toString(), refused);
    }
  }

  public static @Nullable Object getNullable(Object owner, String name) {
    return getNullable(field(owner.getClass(), name), owner);
  }

  public static void set(Object owner, String name, @Nullable Object value) {
    set(field(owner.getClass(), name), owner, value);
  }

  public static void set(Field field, Object owner, @Nullable Object value) {
    try {
      field.set(owner, value);
    } catch (IllegalAccessException refused) {
      throw new LinkageError(field.toString(), refused);
    }
  }

  /** Adds to an int field, and returns the sum. */
  public static int add(Field field, Object owner, int amount) {
    try {
      int sum = field.getInt(owner) + amount;
      field.setInt(owner, sum);
      return sum;
    } catch (IllegalAccessException refused) {
      throw new LinkageError(field.toString(), refused);
    }
  }

  /** Calls a method that returns an object, and throws what it throws. */
  public static Object call(Method method, @Nullable Object owner, Object... arguments) {
    return Objects.requireNonNull(run(method, owner, arguments), method.getName());
  }

  public static Object call(Object owner, String name, Object... arguments) {
    return call(method(owner.getClass(), name, arguments.length), owner, arguments);
  }

  public static @Nullable Object run(Object owner, String name, Object... arguments) {
    return run(method(owner.getClass(), name, arguments.length), owner, arguments);
  }

  /** Calls a method that may return nothing, and throws what it throws. */
  public static @Nullable Object run(Method method, @Nullable Object owner, Object... arguments) {
    try {
      return method.invoke(owner, arguments);
    } catch (InvocationTargetException thrown) {
      throw rethrow(Objects.requireNonNullElse(thrown.getCause(), thrown));
    } catch (IllegalAccessException refused) {
      throw new LinkageError(method.toString(), refused);
    }
  }

  /** Calls the public constructor that takes this many arguments. */
  public static Object construct(Class<?> type, @Nullable Object... arguments) {
    for (Constructor<?> constructor : type.getConstructors()) {
      if (constructor.getParameterCount() == arguments.length) {
        try {
          return constructor.newInstance(arguments);
        } catch (InvocationTargetException thrown) {
          throw rethrow(Objects.requireNonNullElse(thrown.getCause(), thrown));
        } catch (ReflectiveOperationException refused) {
          throw new LinkageError(constructor.toString(), refused);
        }
      }
    }
    throw new NoSuchMethodError(type.getName() + ".<init>");
  }

  /** Throws a checked exception unwrapped, as Scala does, so that callers see stock's errors. */
  public static RuntimeException rethrow(Throwable thrown) {
    Platform.throwException(thrown);
    return new IllegalStateException(thrown);
  }
}
