package io.rowview.bench.writes;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * The measured runs of one trial in one arm.
 *
 * @param declined the arm's patch left the case to Spark, by a rule that it reported
 * @param files a digest of the last run's output, where that must be stock's
 */
record Result(Arm arm, Plan.Trial trial, List<Sample> samples, boolean declined, String files) {
  /** CPU time is the whole process's, with its compiler and collector threads. */
  record Sample(double wallSeconds, double cpuSeconds, double heapMebibytes) {}

  /** The median of some measurements, between the least and the greatest. */
  record Spread(double least, double median, double greatest) {}

  Spread of(ToDoubleFunction<Sample> measure) {
    double[] sorted = samples.stream().mapToDouble(measure).sorted().toArray();
    int last = sorted.length - 1;
    return new Spread(sorted[0], (sorted[last / 2] + sorted[(last + 1) / 2]) / 2, sorted[last]);
  }

  /** Stock's median over this arm's slowest, median and fastest run. */
  Spread speedUp(Result stock, ToDoubleFunction<Sample> clock) {
    double base = stock.of(clock).median();
    Spread own = of(clock);
    return new Spread(base / own.greatest(), base / own.median(), base / own.least());
  }
}
