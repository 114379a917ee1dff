package io.rowview.bench.sweep;

/** What the sweep asks of one of its JVMs: a case at one or ten times its size. */
record Request(Step step, SweepCase write, int times) {
  enum Step {
    /** Writes the Parquet copy that a scan reads. */
    PREPARE,
    TIME,
    /** The heap and the disk, whose sampling disturbs the time. */
    SPACE
  }
}
