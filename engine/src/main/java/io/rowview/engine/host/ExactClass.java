package io.rowview.engine.host;

import java.util.List;
import java.util.Optional;

/** A vendor's factory may hand back a subclass, whose behaviour no fingerprint has seen. */
public final class ExactClass {
  private ExactClass() {}

  /** The name of the object's class, unless it is the expected one. */
  public static Optional<String> firstOther(Object object, Class<?> expected) {
    return object.getClass() == expected
        ? Optional.empty()
        : Optional.of(object.getClass().getName());
  }

  public static Optional<String> firstOtherOf(List<?> objects, Class<?> expected) {
    return objects.stream().flatMap(object -> firstOther(object, expected).stream()).findFirst();
  }
}
