package io.rowview.bench.writes;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The measured runs of one workload in one arm, one from each round. */
record Result(Arm arm, Workload workload, List<Sample> samples) {
  /** The median of some measurements, between the least and the greatest. */
  record Spread(double least, double median, double greatest) {
    static Spread of(DoubleStream measurements) {
      double[] sorted = measurements.sorted().toArray();
      int last = sorted.length - 1;
      return new Spread(sorted[0], (sorted[last / 2] + sorted[(last + 1) / 2]) / 2, sorted[last]);
    }
  }

  Spread of(ToDoubleFunction<Sample> measure) {
    return Spread.of(samples.stream().mapToDouble(measure));
  }

  /** The other's time over this one's, round by round. */
  Spread speedUp(Result other, ToDoubleFunction<Sample> clock) {
    return Spread.of(
        IntStream.range(0, samples.size())
            .mapToDouble(
                round ->
                    clock.applyAsDouble(other.samples.get(round))
                        / clock.applyAsDouble(samples.get(round))));
  }

  boolean declined() {
    return samples.stream().anyMatch(Sample::declined);
  }
}
