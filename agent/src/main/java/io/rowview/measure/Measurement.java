package io.rowview.measure;

/**
 * A measured saving, in milliseconds of CPU time. Tasks without a control to compare them with
 * count as having saved nothing.
 *
 * @param stockCpu what the compared patched tasks would have taken on stock Spark
 * @param comparedCpu what the tasks with such a control took
 * @param cpu what all tasks took
 * @param controls how many went into it
 */
public record Measurement(
    double saved, double variance, double stockCpu, double comparedCpu, double cpu, long controls) {
  public static final Measurement NOTHING = new Measurement(0, 0, 0, 0, 0, 0);

  private static final int FEWEST_CONTROLS = 5;
  private static final double LEAST_COVERAGE = 0.5;
  private static final double DEVIATIONS_FOR_95_PERCENT = 1.96;

  /**
   * No number of tasks removes this error: a JVM that runs both kinds of code compiles each a
   * little differently, and the two need not take equally long to warm up.
   */
  private static final double ERROR_OF_STOCK_CPU = 0.03;

  public Measurement plus(Measurement other) {
    return new Measurement(
        saved + other.saved,
        variance + other.variance,
        stockCpu + other.stockCpu,
        comparedCpu + other.comparedCpu,
        cpu + other.cpu,
        controls + other.controls);
  }

  /** Whether any task ran with {@code control}. */
  public boolean wasTried() {
    return cpu > 0;
  }

  public boolean hasEnoughTasks() {
    return controls >= FEWEST_CONTROLS && comparedCpu >= LEAST_COVERAGE * cpu;
  }

  /** Half the width of the 95% confidence interval. */
  public double margin() {
    return DEVIATIONS_FOR_95_PERCENT
        * Math.hypot(Math.sqrt(variance), ERROR_OF_STOCK_CPU * stockCpu);
  }
}
