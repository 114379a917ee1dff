package io.rowview.summary;

import static java.util.Comparator.comparingLong;

import io.rowview.report.TaskReport;
import java.util.Comparator;

/** What some write tasks wrote and took. */
public record Amounts(
    long tasks,
    long rows,
    long files,
    long bytes,
    long stockEncoderRows,
    long cpuMillis,
    long estimatedSavingMillis) {
  public static final Amounts NONE = new Amounts(0, 0, 0, 0, 0, 0, 0);

  static final Comparator<Amounts> MOST_ROWS_FIRST =
      comparingLong(Amounts::rows).thenComparingLong(Amounts::tasks).reversed();

  static Amounts of(TaskReport task) {
    TaskReport.Output output = task.output();
    TaskReport.Effect effect = task.effect();
    return new Amounts(
        1,
        output.rows(),
        output.files(),
        output.bytes(),
        effect.stockEncoderRows(),
        effect.cpuMillis(),
        effect.estimatedSavingMillis());
  }

  public Amounts plus(Amounts other) {
    return new Amounts(
        tasks + other.tasks,
        sum(rows, other.rows),
        sum(files, other.files),
        sum(bytes, other.bytes),
        sum(stockEncoderRows, other.stockEncoderRows),
        sum(cpuMillis, other.cpuMillis),
        sum(estimatedSavingMillis, other.estimatedSavingMillis));
  }

  /** Counts are never negative, so a negative sum has overflowed. */
  static long sum(long left, long right) {
    return left + right < 0 ? Long.MAX_VALUE : left + right;
  }
}
