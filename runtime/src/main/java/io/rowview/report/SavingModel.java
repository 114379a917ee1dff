package io.rowview.report;

import io.rowview.matrix.Cost;
import java.util.function.ToDoubleFunction;

/**
 * Gives each unit of work two costs: what rowview saves of it, and what is left. Machines differ
 * more in their pace than in the ratio of the two, so a write's measured CPU time sets the pace.
 */
public final class SavingModel {
  public static final SavingModel SHIPPED = new SavingModel();

  /** Beyond this, time that the model does not explain is taken for the query's own work. */
  private static final double SLOWEST_PACE = 4;

  /** Where a query has work of its own, its time says little of the machine. */
  private static final Range UNKNOWN_PACE = new Range(0.45, 1, 1.8);

  private static final double ERROR = 0.2;
  private static final double GREATEST_SHARE = 0.95;

  /** An estimate between its bounds. */
  public record Range(double least, double likely, double most) {
    public static final Range NOTHING = new Range(0, 0, 0);

    public Range plus(Range other) {
      return new Range(least + other.least, likely + other.likely, most + other.most);
    }
  }

  private SavingModel() {}

  /**
   * The nanoseconds that rowview would save of a write that stock Spark did in this CPU time.
   *
   * @param explained whether the write's stage does little that the model has no term for
   */
  public Range savedOfStock(WriteShape write, double cpuNanos, boolean explained) {
    double saved = cost(write, Cost::saved);
    if (!(write.isEncoded() || write.isMapStage()) || saved == 0) {
      return Range.NOTHING;
    }
    double pace = cpuNanos / (saved + cost(write, Cost::left));
    Range slowest = explained ? new Range(SLOWEST_PACE, SLOWEST_PACE, SLOWEST_PACE) : UNKNOWN_PACE;
    double likely = saved * Math.min(pace, slowest.likely);
    // The smaller the saved share, the larger its error in proportion.
    double error = ERROR * Math.sqrt(likely * cpuNanos);
    return new Range(
        Math.max(0, Math.min(likely - error, saved * slowest.least)),
        Math.min(likely, GREATEST_SHARE * cpuNanos),
        Math.min(saved * Math.min(pace, slowest.most) + error, GREATEST_SHARE * cpuNanos));
  }

  /**
   * The nanoseconds that rowview has saved of a write that then took this CPU time. A slow task
   * earns no more, since a cold JVM or the query's own work is as likely a cause as the machine.
   */
  public double savedWithRowview(WriteShape write, double cpuNanos) {
    double left = cost(write, Cost::left);
    return write.isEncoded() && left > 0
        ? cost(write, Cost::saved) * Math.min(cpuNanos / left, UNKNOWN_PACE.likely)
        : 0;
  }

  /** At the pace of the machine that the constants were fitted on. */
  private static double cost(WriteShape write, ToDoubleFunction<Cost> ofAUnit) {
    return write.amounts().entrySet().stream()
        .mapToDouble(term -> term.getValue() * ofAUnit.applyAsDouble(term.getKey()))
        .sum();
  }
}
