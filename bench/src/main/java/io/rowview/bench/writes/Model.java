package io.rowview.bench.writes;

import java.util.List;
import java.util.Locale;

/** What to do with the model behind {@code estimate}. */
enum Model {
  /** Prints the constants of the costs in {@code Patch} and {@code Cost}. */
  FIT,
  /** Compares estimates with what is saved, on jobs that have no part in the fit. */
  CHECK;

  /** The model has no term for Python, nor for what a micro-batch costs. */
  List<Case> cases() {
    return this == CHECK
        ? OtherJobs.ALL
        : Cases.ALL.stream()
            .filter(job -> job.input() != Input.TINY_FILES && !job.query().contains(Case.MAPPED))
            .toList();
  }

  String conclude(List<Estimated> jobs) {
    return this == FIT ? ModelFit.constants(jobs) : errors(jobs);
  }

  private static String errors(List<Estimated> jobs) {
    StringBuilder table =
        new StringBuilder(
            "| kind of job | stock, s | saved, s | estimate, s | range, s | holds |\n|---|---|---|---|---|---|\n");
    double saved = 0;
    double estimated = 0;
    int held = 0;
    for (Estimated job : jobs) {
      double least = job.millis("leastSavingMillis");
      double most = job.millis("mostSavingMillis");
      boolean holds = least <= job.savedMillis() && job.savedMillis() <= most;
      held += holds ? 1 : 0;
      saved += job.savedMillis();
      estimated += job.millis("estimatedSavingMillis");
      table.append(
          String.format(
              Locale.ROOT,
              "| %s | %.2f | %.2f | %.2f | %.2f to %.2f | %s |%n",
              job.workload().write().kind(),
              job.millis("cpuMillis") / 1000,
              job.savedMillis() / 1000,
              job.millis("estimatedSavingMillis") / 1000,
              least / 1000,
              most / 1000,
              holds ? "yes" : "no"));
    }
    return table
        + String.format(
            Locale.ROOT,
            "%nSaved %.1f s, and estimated %.1f s (%+.0f%%). The range holds in %d of %d.",
            saved / 1000,
            estimated / 1000,
            100 * (estimated / saved - 1),
            held,
            jobs.size());
  }
}
