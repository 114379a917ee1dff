package io.rowview.plan.rewrite;

/** The proof has met code that it does not know. The message names what, for a report. */
final class Unproved extends RuntimeException {
  Unproved(String met) {
    super(met, null, false, false);
  }

  static void unless(boolean holds, String otherwise) {
    if (!holds) {
      throw new Unproved(otherwise);
    }
  }
}
