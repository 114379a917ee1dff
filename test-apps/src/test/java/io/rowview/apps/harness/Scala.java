package io.rowview.apps.harness;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Calls to Scala methods whose descriptors differ between Scala or Spark releases. */
public final class Scala {
  private Scala() {}

  /** Calls the longest overload, with Scala's defaults for the arguments that are left out. */
  public static Object call(Object target, String name, Object... arguments) {
    Method method =
        Stream.of(target.getClass().getMethods())
            .filter(candidate -> candidate.getName().equals(name))
            .max(Comparator.comparing(Method::getParameterCount))
            .orElseThrow();
    Object[] all = Arrays.copyOf(arguments, method.getParameterCount());
    for (int i = arguments.length; i < all.length; i++) {
      all[i] = call(target, name + "$default$" + (i + 1));
    }
    try {
      return method.invoke(target, all);
    } catch (InvocationTargetException e) {
      return ExceptionUtils.rethrow(e.getCause());
    } catch (IllegalAccessException e) {
      throw new LinkageError(name, e);
    }
  }
}
