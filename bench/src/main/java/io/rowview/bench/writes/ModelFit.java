package io.rowview.bench.writes;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** Finds the cost of each term by least squares, with no cost below 0. */
final class ModelFit {
  /** The work that rowview leaves to Spark, whatever a fit would make of it. */
  private static final Set<String> NO_FASTER = Set.of("files", "parsed-bytes", "shuffled-rows");

  private static final int ROUNDS = 10;
  private static final int SWEEPS = 2_000;

  private final List<Estimated> jobs;
  private final List<String> terms;
  private final double[] scales;

  private ModelFit(List<Estimated> jobs) {
    this.jobs = jobs;
    terms =
        jobs.stream()
            .flatMap(job -> job.estimate().required("work").properties().stream())
            .filter(work -> work.getValue().asDouble() > 0)
            .map(Map.Entry::getKey)
            .distinct()
            .sorted()
            .toList();
    scales = jobs.stream().mapToDouble(ModelFit::stockMillis).toArray();
  }

  static String constants(List<Estimated> all) {
    return new ModelFit(
            all.stream().filter(job -> job.estimate().required("otherWork").isEmpty()).toList())
        .constants();
  }

  /**
   * A job's error is divided by the geometric mean of its measured and its predicted time. So a
   * long job does not rule the fit, and predicting half counts as much as predicting double.
   */
  private String constants() {
    double[] saved = {};
    double[] left = {};
    for (int round = 0; round < ROUNDS; round++) {
      saved = fit(term -> !NO_FASTER.contains(term), Estimated::savedMillis);
      left = fit(term -> true, job -> stockMillis(job) - job.savedMillis());
      for (int job = 0; job < scales.length; job++) {
        double[] amounts = amounts(jobs.get(job));
        double predicted = product(amounts, saved) + product(amounts, left);
        scales[job] = Math.sqrt(stockMillis(jobs.get(job)) * predicted);
      }
    }
    StringBuilder text =
        new StringBuilder(
            """
            # Nanoseconds of CPU time for one unit of each term: what rowview saves, and what is left.
            # Printed by bench/run model fit.
            """);
    for (int term = 0; term < terms.size(); term++) {
      text.append(
          String.format(Locale.ROOT, "%s %.2f %.2f%n", terms.get(term), saved[term], left[term]));
    }
    return text.toString();
  }

  private double[] fit(Predicate<String> mayCost, ToDoubleFunction<Estimated> millis) {
    double[] errors = new double[jobs.size()];
    double[][] amounts = new double[terms.size()][jobs.size()];
    for (int job = 0; job < errors.length; job++) {
      errors[job] = millis.applyAsDouble(jobs.get(job)) / scales[job];
      double[] ofJob = amounts(jobs.get(job));
      for (int term = 0; term < terms.size(); term++) {
        amounts[term][job] = mayCost.test(terms.get(term)) ? ofJob[term] / scales[job] : 0;
      }
    }
    double[] costs = new double[terms.size()];
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
      for (int term = 0; term < costs.length; term++) {
        double weight = product(amounts[term], amounts[term]);
        double step =
            weight == 0 ? 0 : Math.max(-costs[term], product(amounts[term], errors) / weight);
        costs[term] += step;
        for (int job = 0; job < errors.length; job++) {
          errors[job] -= step * amounts[term][job];
        }
      }
    }
    return costs;
  }

  private static double stockMillis(Estimated job) {
    return job.millis("writeCpuMillis");
  }

  /** In millions, so that costs in nanoseconds give milliseconds. */
  private double[] amounts(Estimated job) {
    return terms.stream().mapToDouble(term -> job.amount(term) / 1e6).toArray();
  }

  private static double product(double[] left, double[] right) {
    double sum = 0;
    for (int i = 0; i < left.length; i++) {
      sum += left[i] * right[i];
    }
    return sum;
  }
}
