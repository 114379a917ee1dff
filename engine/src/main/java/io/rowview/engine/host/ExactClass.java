package io.rowview.engine.host;

import java.util.List;
import java.util.Optional;

/** A vendor's factory may hand back a subclass, whose behaviour no fingerprint has seen. */
public final class ExactClass {
  private ExactClass() {}

  /** The name of the object's class, unless it is an expected one. */
  public static Optional<String> firstOther(Object object, Class<?>... expected) {
    return List.of(expected).contains(object.getClass())
        ? Optional.empty()
        : Optional.of(object.getClass().getName());
  }
}
