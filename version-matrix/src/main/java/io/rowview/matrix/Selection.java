package io.rowview.matrix;

import java.util.Map;
import java.util.Optional;

/**
 * What the matrix gives one copy of a library.
 *
 * @param generation empty if the library is absent, or if no patch is known to be right on it
 * @param refusals the patches and features whose code in this copy is that of no known build, each
 *     with why
 * @param bundled whether its class files are the very ones that this jar was tested on
 */
public record Selection(
    Library library,
    boolean absent,
    Optional<String> generation,
    Map<Part, String> refusals,
    boolean bundled) {
  public Selection(
      Library library, boolean absent, Optional<String> generation, Map<Part, String> refusals) {
    this(library, absent, generation, refusals, false);
  }

  /** The generation, or why there is none, in a word. */
  public String label() {
    return generation.orElse(absent ? Library.ABSENT : "unknown");
  }
}
