package io.rowview.engine.host;

import java.util.List;
import java.util.Optional;

/** A vendor's factory may hand back a subclass, whose behaviour no fingerprint has seen. */
public final class ExactClass {
  private ExactClass() {}

  /** The name of the object's class, unless it is the expected one. */
  public static Optional<String> firstOther(Object object, Class<?> expected) {
    return firstOtherOf(List.of(object), expected);
  }

  public static Optional<String> firstOtherOf(List<?> objects, Class<?> expected) {
    return objects.stream()
        .filter(object -> object.getClass() != expected)
        .map(object -> object.getClass().getName())
        .findFirst();
  }
}
