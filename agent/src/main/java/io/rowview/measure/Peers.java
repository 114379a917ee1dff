package io.rowview.measure;

import io.rowview.report.TaskReport;

/**
 * Tasks that ran the same code on about as many rows. A patched task is taken to have saved the
 * difference between the pace of the controls and that of the patched tasks, for each of its rows.
 *
 * <p>An executor runs stock code so rarely that its first controls also wait for the JIT compiler.
 * A job on stock Spark would pay that once, and not in every task. So both paces come from the
 * tasks that began once the executor's controls were warm. Those of both kinds ran at the same
 * time.
 */
record Peers(Pace controls, Pace patched, Pace warmControls, Pace warmPatched) {
  private static final long WARM_MILLIS = 500;

  /** In a task this long, the wait for the compiler is lost in the scatter. */
  private static final long LONG_TASK_MILLIS = 20_000;

  static Peers of(TaskReport.Trial trial, long cpuMillis) {
    // A task without rows still has a cost.
    Pace task = Pace.of((double) cpuMillis, (double) trial.work() + 1);
    Pace warm = trial.warmMillis() >= WARM_MILLIS ? task : Pace.NONE;
    return trial.control()
        ? new Peers(task, Pace.NONE, warm, Pace.NONE)
        : new Peers(Pace.NONE, task, Pace.NONE, warm);
  }

  Peers plus(Peers other) {
    return new Peers(
        controls.plus(other.controls),
        patched.plus(other.patched),
        warmControls.plus(other.warmControls),
        warmPatched.plus(other.warmPatched));
  }

  Measurement measurement() {
    boolean areLong = controls.cpu() >= (double) (controls.tasks() * LONG_TASK_MILLIS);
    Pace stock = areLong ? controls : warmControls;
    Pace quick = areLong ? patched : warmPatched;
    double cpu = controls.cpu() + patched.cpu();
    if (stock.tasks() == 0 || quick.tasks() == 0) {
      return new Measurement(0, 0, 0, 0, cpu, 0);
    }
    return new Measurement(
        (stock.value() - quick.value()) * patched.work(),
        (stock.variance() + quick.variance()) * patched.work() * patched.work(),
        stock.value() * patched.work(),
        cpu,
        cpu,
        stock.tasks());
  }
}
