package io.rowview.certify;

import static java.util.stream.Collectors.toCollection;

import io.rowview.matrix.Patch;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;

/**
 * A method that stock Spark calls in one write, and that these patches spare most or many of its
 * calls. They may be doing its work.
 *
 * @param method has the name that a target would give it
 */
record Displaced(String className, String method, Set<Patch> patches, String write) {
  /** More than the bookkeeping of a task varies by, and fewer than the rows of any case. */
  private static final int MANY_CALLS = 500;

  static boolean isDisplaced(long stockCalls, long patchedCalls) {
    return stockCalls > 2 * patchedCalls || stockCalls - patchedCalls >= MANY_CALLS;
  }

  static Displaced parse(String line) {
    String[] words = line.split(" ", -1);
    Set<Patch> patches =
        Arrays.stream(words[2].split("\\+", -1))
            .map(Patch::named)
            .collect(toCollection(() -> EnumSet.noneOf(Patch.class)));
    return new Displaced(words[0], words[1], patches, words[3]);
  }

  String line() {
    return String.join(" ", className, method, Patch.join(patches), write);
  }
}
