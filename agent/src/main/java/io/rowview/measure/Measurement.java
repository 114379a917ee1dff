package io.rowview.measure;

/**
 * A measured saving, in milliseconds of CPU time. Tasks without a control to compare them with
 * count as having saved nothing.
 *
 * @param savedWhenWarm the saving if every task had kept the pace of the warmest
 * @param warmUp what the patched tasks took beyond that pace. Stock would have spent an unknown
 *     part of it too, so half is charged to rowview, and the interval spans none to all of it.
 * @param stockCpu what the compared patched tasks would have taken on stock Spark
 * @param comparedCpu what the tasks with such a control took
 * @param cpu what all tasks took
 * @param controls how many went into it
 */
public record Measurement(
    double savedWhenWarm,
    double variance,
    double warmUp,
    double stockCpu,
    double comparedCpu,
    double cpu,
    long controls) {
  public static final Measurement NOTHING = new Measurement(0, 0, 0, 0, 0, 0, 0);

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
        savedWhenWarm + other.savedWhenWarm,
        variance + other.variance,
        warmUp + other.warmUp,
        stockCpu + other.stockCpu,
        comparedCpu + other.comparedCpu,
        cpu + other.cpu,
        controls + other.controls);
  }

  public double saved() {
    return savedWhenWarm - warmUp / 2;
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
            * Math.hypot(Math.sqrt(variance), ERROR_OF_STOCK_CPU * stockCpu)
        + warmUp / 2;
  }
}
