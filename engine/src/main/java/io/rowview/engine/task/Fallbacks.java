package io.rowview.engine.task;

import io.rowview.matrix.Patch;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongConsumer;

/** Counts what each patch has left to Spark's code. Any thread may count. */
final class Fallbacks {
  private final Map<Patch, LongAdder> counters = new ConcurrentHashMap<>();

  LongConsumer of(Patch patch) {
    return counters.computeIfAbsent(patch, unused -> new LongAdder())::add;
  }

  /** The counts above 0, by the patch's id. */
  Map<String, Long> counts() {
    Map<String, Long> counts = new TreeMap<>();
    counters.forEach((patch, counter) -> counts.put(patch.id(), counter.sum()));
    counts.values().removeIf(count -> count == 0);
    return counts;
  }
}
