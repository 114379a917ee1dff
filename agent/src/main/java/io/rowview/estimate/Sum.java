package io.rowview.estimate;

import io.rowview.report.SavingModel.Range;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Some stages that write, and what rowview would save of them. Times are in nanoseconds. */
final class Sum {
  static final Comparator<Sum> MOST_FIRST =
      Comparator.<Sum>comparingDouble(sum -> sum.saved.likely())
          .thenComparingDouble(sum -> sum.cpu)
          .reversed();

  double cpu;
  long rows;
  Range saved = Range.NOTHING;
  final Map<Obstacle, Double> stockCpu = new EnumMap<>(Obstacle.class);
  final Map<String, Double> work = new TreeMap<>();
  final Set<String> ownWork = new TreeSet<>();

  void add(Sum other) {
    cpu += other.cpu;
    rows += other.rows;
    saved = saved.plus(other.saved);
    other.stockCpu.forEach((obstacle, nanos) -> stockCpu.merge(obstacle, nanos, Double::sum));
    other.work.forEach((term, amount) -> work.merge(term, amount, Double::sum));
    name(other.ownWork);
  }

  void name(Set<String> moreOwnWork) {
    moreOwnWork.stream()
        .filter(unused -> ownWork.size() < Operators.MOST_NAMED)
        .forEach(ownWork::add);
  }
}
