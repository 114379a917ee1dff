package io.rowview.engine.verify;

import io.rowview.engine.pointer.Pointers;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.spark.memory.TaskMemoryManager;

/**
 * Checks that a sort has left the one order that Spark's stable sort could have. It needs no copy
 * of the input: Spark fills one page after another, so a row's address tells when it came.
 */
final class PointerCheck {
  private final Pointers entries;
  private final Map<Integer, Integer> pageRanks = new HashMap<>();
  private final long digest;

  /** Comes before the sort. */
  PointerCheck(Pointers entries) {
    this.entries = entries;
    for (int i = 0; i < entries.count(); i++) {
      pageRanks.putIfAbsent(pageOf(i), pageRanks.size());
    }
    digest = digest();
  }

  void compare() {
    if (digest() != digest) {
      throw Mismatch.ofInput("a sort has lost a row");
    }
    for (int i = 1; i < entries.count(); i++) {
      int order = entries.compare(i - 1, i);
      if (order > 0 || (order == 0 && !cameBefore(i - 1, i))) {
        throw Mismatch.ofInput("row " + i + " of a sort is out of its place");
      }
    }
  }

  private boolean cameBefore(int entry, int other) {
    return pageOf(entry) == pageOf(other)
        ? entries.pointer(entry) < entries.pointer(other)
        : pageRanks.getOrDefault(pageOf(entry), 0) < pageRanks.getOrDefault(pageOf(other), 0);
  }

  private int pageOf(int entry) {
    return TaskMemoryManager.decodePageNumber(entries.pointer(entry));
  }

  /** It does not depend on the order. */
  private long digest() {
    return IntStream.range(0, entries.count())
        .mapToLong(i -> mixed(mixed(entries.pointer(i)) + entries.prefix(i)))
        .sum();
  }

  private static long mixed(long value) {
    return new SplittableRandom(value).nextLong();
  }
}
