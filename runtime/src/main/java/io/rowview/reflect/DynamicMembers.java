package io.rowview.reflect;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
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
public final class DynamicMembers {
  private static final String OUTER = "this$0";

  private static final ClassValue<Map<String, Method>> METHODS =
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

  /**
   * By the name in the source: Scala may have renamed a field to {@code some$Owner$$name}. An inner
   * class's outer object is left out.
   */
  private static final ClassValue<Map<String, Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected Map<String, Field> computeValue(Class<?> owner) {
          Map<String, Field> fields = new HashMap<>();
          for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
              if (!Modifier.isStatic(field.getModifiers())
                  && !field.getName().equals(OUTER)
                  && field.trySetAccessible()) {
                fields.putIfAbsent(field.getName().replaceFirst(".*\\$\\$", ""), field);
              }
            }
          }
          return fields;
        }
      };

  private DynamicMembers() {}

  /**
   * Calls a public method, which must return an object. A name is always called with as many
   * arguments.
   */
  public static Object call(Object owner, String method, Object... arguments) {
    return Objects.requireNonNull(callOrNull(owner, method, arguments), method);
  }

  public static @Nullable Object callOrNull(Object owner, String method, Object... arguments) {
    Class<?> type = owner.getClass();
    return Reflection.invoke(
        METHODS
            .get(type)
            .computeIfAbsent(
                method,
                unused ->
                    Reflection.method(type.getMethods(), method, arguments.length)
                        .orElseThrow(() -> new NoSuchMethodError(type.getName() + "." + method))),
        owner,
        arguments);
  }

  /** The value of a field that the object's class declares or inherits, if it has one. */
  public static Optional<Object> field(Object owner, String name) {
    return find(owner, name).map(field -> Reflection.read(field, owner));
  }

  /** The object that an inner class's object belongs to, if the compiler has kept it. */
  public static Optional<Object> outerOf(Object inner) {
    return Arrays.stream(inner.getClass().getDeclaredFields())
        .filter(field -> field.getName().equals(OUTER) && field.trySetAccessible())
        .findFirst()
        .map(field -> Reflection.read(field, inner));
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

  /** All that one of Spark's lambdas has captured, in order, in a list that may be changed. */
  public static List<Object> capturesOf(Object lambda) {
    List<Object> values = new ArrayList<>();
    CAPTURES.get(lambda.getClass()).forEach(field -> values.add(Reflection.read(field, lambda)));
    return values;
  }

  /** The same lambda over other values. Its fields cannot be changed, even by reflection. */
  public static Object capturing(Object lambda, List<Object> values) {
    Constructor<?> constructor = lambda.getClass().getDeclaredConstructors()[0];
    constructor.setAccessible(true);
    return Reflection.construct(constructor, values.toArray());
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

  /**
   * The values of all fields that the object's own class declares, with the elements of arrays in
   * place of those.
   */
  public static List<Object> valuesOf(Object owner) {
    List<Object> values = new ArrayList<>();
    for (Field field : FIELDS.get(owner.getClass()).values()) {
      Object value =
          field.getDeclaringClass() == owner.getClass() ? Reflection.read(field, owner) : null;
      values.addAll(
          value instanceof Object[] array
              ? Arrays.asList(array)
              : Collections.singletonList(value));
    }
    values.removeIf(Objects::isNull);
    return values;
  }

  /** Those of {@link #valuesOf(Object)} that have a type. */
  public static <T> Stream<T> valuesOf(Object owner, Class<T> type) {
    return valuesOf(owner).stream().filter(type::isInstance).map(type::cast);
  }

  /** Puts one object in place of another, wherever {@link #valuesOf(Object)} would find that. */
  public static void replaceValue(Object owner, Object old, Object replacement) {
    for (Field field : FIELDS.get(owner.getClass()).values()) {
      Object value = Reflection.read(field, owner);
      if (value == old) {
        Reflection.write(field, owner, replacement);
      } else if (value instanceof Object[] array) {
        Arrays.asList(array).replaceAll(element -> element == old ? replacement : element);
      }
    }
  }

  /** Gives each field of an object, inherited ones too, to the other's field of the same name. */
  public static void copyFields(Object from, Object to) {
    FIELDS
        .get(from.getClass())
        .forEach(
            (name, field) ->
                Reflection.write(
                    find(to, name).orElseThrow(() -> new NoSuchFieldError(name)),
                    to,
                    Reflection.read(field, from)));
  }

  private static Optional<Field> find(Object owner, String name) {
    return Optional.ofNullable(FIELDS.get(owner.getClass()).get(name));
  }
}
