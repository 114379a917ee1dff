package io.rowview.estimate;

import java.util.HashMap;
import java.util.Map;

/** The sums over a stage's tasks, as Spark logs them when the stage ends. */
record Stage(
    long cpuNanos,
    long rows,
    long bytes,
    long inputBytes,
    long shuffledRows,
    long mappedBytes,
    long tasks) {
  static Stage of(Json info) {
    Map<String, Long> sums = new HashMap<>();
    for (Json metric : info.get("Accumulables").items()) {
      sums.put(
          metric.get("Name").text().replace("internal.metrics.", ""), metric.get("Value").count());
    }
    return new Stage(
        sums.getOrDefault("executorCpuTime", 0L),
        sums.getOrDefault("output.recordsWritten", 0L),
        sums.getOrDefault("output.bytesWritten", 0L),
        sums.getOrDefault("input.bytesRead", 0L),
        sums.getOrDefault("shuffle.read.recordsRead", 0L),
        sums.getOrDefault("shuffle.write.bytesWritten", 0L),
        info.get("Number of Tasks").count());
  }

  boolean writes() {
    return rows > 0 || bytes > 0;
  }
}
