package io.rowview.engine.task;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.rowview.matrix.Patch;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongConsumer;

/** What a task has spent, and what it has left to Spark's code. Any of its threads may count. */
public final class TaskCounters {
  /** The parts of a task that are timed. */
  public enum Phase {
    READ,
    GROUP,
    ENCODE
  }

  private final long started = System.nanoTime();
  private final AtomicLong otherThreadsNanos = new AtomicLong();
  private final Map<Phase, Long> nanos = new ConcurrentHashMap<>();
  private final Map<Patch, LongAdder> fallbacks = new ConcurrentHashMap<>();
  private final Map<Patch, LongAdder> valueFallbacks = new ConcurrentHashMap<>();
  private volatile boolean decodedRows;
  private volatile boolean readBatches;
  private volatile boolean routedColumns;
  private volatile boolean builtRows;

  public void spent(Phase phase, long elapsedNanos) {
    nanos.merge(phase, elapsedNanos, Long::sum);
  }

  public void spentOnAnotherThread(long threadCpuNanos) {
    otherThreadsNanos.addAndGet(threadCpuNanos);
  }

  /** Counts rows that a patch has left to Spark's code, while it did the others. */
  public void fellBack(Patch patch, long count) {
    fallbacksOf(patch).accept(count);
  }

  /** {@link #fellBack}, for code that knows no task. */
  public LongConsumer fallbacksOf(Patch patch) {
    return fallbacks.computeIfAbsent(patch, unused -> new LongAdder())::add;
  }

  /** Counts single values that a patch has left to Spark's code, in rows that it did itself. */
  public LongConsumer valueFallbacksOf(Patch patch) {
    return valueFallbacks.computeIfAbsent(patch, unused -> new LongAdder())::add;
  }

  /** The counts above 0, by the patch's id. */
  public Map<String, Long> fallbacks() {
    return aboveZero(fallbacks);
  }

  public Map<String, Long> valueFallbacks() {
    return aboveZero(valueFallbacks);
  }

  /** Notes that a library's reader hands on rows that are views of columns. */
  public void decodedRows() {
    decodedRows = true;
  }

  public boolean hasDecodedRows() {
    return decodedRows;
  }

  /** Notes that the input came as column batches. */
  public void readBatches() {
    readBatches = true;
  }

  /** Notes that columns have come as far as the choice of their file. */
  public void routedColumns() {
    routedColumns = true;
  }

  /** Notes that a writer had to be given Spark's rows, whatever the input was. */
  public void builtRows() {
    builtRows = true;
  }

  /** Whether batches came in, and stayed columns. */
  public boolean keptBatches() {
    return readBatches && routedColumns && !builtRows;
  }

  long otherThreadsNanos() {
    return otherThreadsNanos.get();
  }

  Map<String, Long> millis() {
    Map<String, Long> millis = new LinkedHashMap<>();
    millis.put("total", NANOSECONDS.toMillis(System.nanoTime() - started));
    for (Phase phase : Phase.values()) {
      millis.put(
          phase.name().toLowerCase(Locale.ROOT),
          NANOSECONDS.toMillis(nanos.getOrDefault(phase, 0L)));
    }
    return millis;
  }

  private static Map<String, Long> aboveZero(Map<Patch, LongAdder> counters) {
    Map<String, Long> counts = new TreeMap<>();
    counters.forEach((patch, counter) -> counts.put(patch.id(), counter.sum()));
    counts.values().removeIf(count -> count == 0);
    return counts;
  }
}
