package io.rowview.bench.pipeline;

import java.util.List;

/**
 * What one side spent on some steps, in seconds.
 *
 * @param files the sorted digests of the data files in the step's folder
 */
record StepRun(double taskCpu, double processCpu, double wall, List<String> files) {
  static final StepRun NOTHING = new StepRun(0, 0, 0, List.of());

  StepRun plus(StepRun other) {
    return new StepRun(
        taskCpu + other.taskCpu, processCpu + other.processCpu, wall + other.wall, List.of());
  }
}
