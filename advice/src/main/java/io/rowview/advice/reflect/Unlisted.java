package io.rowview.advice.reflect;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reflection on classes that no list of targets can name: generated code, lambdas, and what a job
 * brings along. Each user checks at run time what it gets, and a test names the users.
 */
public final class Unlisted {
  private static final ClassValue<Map<String, Method>> GETTERS =
      new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> owner) {
          return new ConcurrentHashMap<>();
        }
      };

  private static final ClassValue<List<Field>> CAPTURES =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          return !type.isSynthetic() || !type.getName().startsWith("org.apache.spark.")
              ? List.of()
              : Arrays.stream(type.getDeclaredFields())
                  .filter(
                      field -> !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible())
                  .toList();
        }
      };

  private Unlisted() {}

  /** Calls a public method without parameters, which must return an object. */
  public static Object call(Object owner, String method) {
    return Objects.requireNonNull(callOrNull(owner, method), method);
  }

  public static @Nullable Object callOrNull(Object owner, String method) {
    Class<?> type = owner.getClass();
    return Reflection.invoke(
        GETTERS
            .get(type)
            .computeIfAbsent(
                method,
                unused ->
                    Reflection.method(type.getMethods(), method, 0)
                        .orElseThrow(() -> new NoSuchMethodError(type.getName() + "." + method))),
        owner);
  }

  public static Object construct(Class<?> type, Object... arguments) {
    return Reflection.construct(type, arguments);
  }

  /** The value of a field that the object's class declares or inherits, if it has one. */
  public static Optional<Object> field(Object owner, String name) {
    return find(owner, name).map(field -> Reflection.read(field, owner));
  }

  public static void setField(Object owner, String name, Object value) {
    Reflection.write(find(owner, name).orElseThrow(() -> new NoSuchFieldError(name)), owner, value);
  }

  /** The first value of a type that one of Spark's lambdas has captured. */
  public static <T> Optional<T> captured(Object lambda, Class<T> type) {
    for (Field field : CAPTURES.get(lambda.getClass())) {
      if (type.isAssignableFrom(field.getType())) {
        return Optional.ofNullable(type.cast(Reflection.read(field, lambda)));
      }
    }
    return Optional.empty();
  }

  /** Whether the object has a public method just as this class of its ancestors declares it. */
  public static boolean inherits(
      Object object, Class<?> ancestor, String method, Class<?>... parameters) {
    try {
      return object.getClass().getMethod(method, parameters).getDeclaringClass() == ancestor;
    } catch (NoSuchMethodException absent) {
      return false;
    }
  }

  private static Optional<Field> find(Object owner, String name) {
    return Stream.<Class<?>>iterate(owner.getClass(), Objects::nonNull, Class::getSuperclass)
        .flatMap(type -> Reflection.declaredField(type, name).stream())
        .findFirst();
  }
}
