package io.rowview.measure;

import io.rowview.report.TaskReport;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Tasks that ran the same code on about as many rows. A patched task is taken to have saved the
 * difference between the pace of the controls and that of the patched tasks, for each of its rows.
 *
 * <p>An executor runs stock code so rarely that its first controls also wait for the JIT compiler.
 * A job on stock Spark would pay that once, and not in every task. So the pace of the controls
 * comes from the warmest third of them, and the other from the tasks that ran among those.
 */
final class Peers {
  private static final long WARM_MILLIS = 500;

  /** In a task this long, the wait for the compiler is lost in the scatter. */
  private static final long LONG_TASK_MILLIS = 20_000;

  /** Warmth is counted in levels, of which each has had this many times more stock work. */
  private static final double LEVEL_RATIO = 1.2;

  private static final int KEPT_LEVELS = 6;

  private record Paces(Pace controls, Pace patched) {
    static final Paces NONE = new Paces(Pace.NONE, Pace.NONE);

    Paces plus(Paces other) {
      return new Paces(controls.plus(other.controls), patched.plus(other.patched));
    }
  }

  private Paces all = Paces.NONE;
  private final NavigableMap<Integer, Paces> byWarmth = new TreeMap<>();

  void add(TaskReport.Trial trial, long cpuMillis) {
    // A task without rows still has a cost.
    Pace pace = Pace.of((double) cpuMillis, (double) trial.work() + 1);
    Paces task = trial.control() ? new Paces(pace, Pace.NONE) : new Paces(Pace.NONE, pace);
    all = all.plus(task);
    if (trial.warmMillis() >= WARM_MILLIS) {
      addWarm((int) (Math.log((double) trial.warmMillis()) / Math.log(LEVEL_RATIO)), task);
    }
  }

  void add(Peers other) {
    all = all.plus(other.all);
    other.byWarmth.forEach(this::addWarm);
  }

  private void addWarm(int level, Paces tasks) {
    byWarmth.merge(level, tasks, Paces::plus);
    if (byWarmth.size() > KEPT_LEVELS) {
      byWarmth.pollFirstEntry();
    }
  }

  Measurement measurement() {
    Paces compared = compared();
    Pace stock = compared.controls;
    Pace quick = compared.patched;
    double cpu = all.controls.cpu() + all.patched.cpu();
    if (stock.tasks() == 0 || quick.tasks() == 0) {
      return new Measurement(0, 0, 0, 0, 0, cpu, 0);
    }
    double work = all.patched.work();
    return new Measurement(
        (stock.value() - quick.value()) * work,
        (stock.variance() + quick.variance()) * work * work,
        Math.max(0, all.patched.cpu() - quick.value() * work),
        stock.value() * work,
        cpu,
        cpu,
        stock.tasks());
  }

  private Paces compared() {
    if (all.controls.cpu() >= (double) (all.controls.tasks() * LONG_TASK_MILLIS)) {
      return all;
    }
    Paces warmest = Paces.NONE;
    for (Paces level : byWarmth.descendingMap().values()) {
      if (3 * warmest.controls.tasks() < all.controls.tasks() || warmest.patched.tasks() == 0) {
        warmest = warmest.plus(level);
      }
    }
    return warmest;
  }
}
