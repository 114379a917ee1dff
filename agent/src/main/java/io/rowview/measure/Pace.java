package io.rowview.measure;

/** The CPU time that some tasks took for a unit of their work, by the ratio of the two sums. */
record Pace(
    long tasks, double cpu, double work, double cpuSquares, double products, double workSquares) {
  static final Pace NONE = new Pace(0, 0, 0, 0, 0, 0);

  /** A few tasks may agree by chance, so the scatter counts one more that is off by this share. */
  private static final double ASSUMED_SCATTER = 0.25;

  static Pace of(double cpu, double work) {
    return new Pace(1, cpu, work, cpu * cpu, cpu * work, work * work);
  }

  Pace plus(Pace other) {
    return new Pace(
        tasks + other.tasks,
        cpu + other.cpu,
        work + other.work,
        cpuSquares + other.cpuSquares,
        products + other.products,
        workSquares + other.workSquares);
  }

  double value() {
    return cpu / work;
  }

  double variance() {
    double pace = value();
    double scatter = Math.max(0, cpuSquares - 2 * pace * products + pace * pace * workSquares);
    return (scatter + Math.pow(ASSUMED_SCATTER * cpu / (double) tasks, 2)) / (work * work);
  }
}
