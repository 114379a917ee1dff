package io.rowview.bench.writes;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** Finds the cost of each term by least squares, with no cost below 0. */
final class ModelFit {
  private static final int SWEEPS = 20_000;

  private ModelFit() {}

  static String constants(List<Estimated> all) {
    List<Estimated> jobs =
        all.stream().filter(job -> job.estimate().get("otherWork").isEmpty()).toList();
    List<String> terms =
        jobs.stream()
            .flatMap(job -> job.estimate().required("work").properties().stream())
            .map(term -> term.getKey())
            .distinct()
            .sorted()
            .toList();
    double[] saved = fit(jobs, terms, Estimated::savedMillis);
    double[] left = fit(jobs, terms, job -> job.millis("writeCpuMillis") - job.savedMillis());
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

  /** Each job's error counts in proportion to its time, so a long one does not rule the fit. */
  private static double[] fit(
      List<Estimated> jobs, List<String> terms, ToDoubleFunction<Estimated> millis) {
    double[] errors =
        jobs.stream()
            .mapToDouble(job -> millis.applyAsDouble(job) / job.millis("writeCpuMillis"))
            .toArray();
    double[][] amounts =
        terms.stream()
            .map(
                term ->
                    jobs.stream()
                        .mapToDouble(job -> job.amount(term) / 1e6 / job.millis("writeCpuMillis"))
                        .toArray())
            .toArray(double[][]::new);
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

  private static double product(double[] left, double[] right) {
    double sum = 0;
    for (int i = 0; i < left.length; i++) {
      sum += left[i] * right[i];
    }
    return sum;
  }
}
