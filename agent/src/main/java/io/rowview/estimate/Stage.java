package io.rowview.estimate;

import io.rowview.logs.Json;
import io.rowview.matrix.Patch;
import io.rowview.report.WriteShape;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The sums over a stage's tasks, as Spark logs them when the stage ends.
 *
 * @param operators nothing if the plan does not tell which of its parts the stage ran
 */
record Stage(
    long cpuNanos,
    long rows,
    long bytes,
    long inputRows,
    long inputBytes,
    long shuffledRows,
    long shuffledBytes,
    long mappedRows,
    long mappedBytes,
    long tasks,
    Optional<Operators> operators) {

  static Stage of(Json info, Map<Long, Operators> operatorsByMetric) {
    Map<String, Long> sums = new HashMap<>();
    Operators operators = null;
    for (Json metric : info.get("Accumulables").items()) {
      sums.put(
          metric.get("Name").text().replace("internal.metrics.", ""), metric.get("Value").count());
      operators = operatorsByMetric.getOrDefault(metric.get("ID").id(), operators);
    }
    return new Stage(
        sums.getOrDefault("executorCpuTime", 0L),
        sums.getOrDefault("output.recordsWritten", 0L),
        sums.getOrDefault("output.bytesWritten", 0L),
        sums.getOrDefault("input.recordsRead", 0L),
        sums.getOrDefault("input.bytesRead", 0L),
        sums.getOrDefault("shuffle.read.recordsRead", 0L),
        sums.getOrDefault("shuffle.read.localBytesRead", 0L)
            + sums.getOrDefault("shuffle.read.remoteBytesRead", 0L),
        sums.getOrDefault("shuffle.write.recordsWritten", 0L),
        sums.getOrDefault("shuffle.write.bytesWritten", 0L),
        info.get("Number of Tasks").count(),
        Optional.ofNullable(operators));
  }

  boolean writes() {
    return rows > 0 || bytes > 0;
  }

  /**
   * Iceberg counts no output of a merge-on-read, whose rows are then those that the stage has read.
   */
  Stage asWritingItsInput() {
    return new Stage(
        cpuNanos,
        inputRows + shuffledRows,
        inputBytes + shuffledBytes,
        inputRows,
        inputBytes,
        shuffledRows,
        shuffledBytes,
        0,
        0,
        tasks,
        operators);
  }

  /** As a write with these encoders, or without any as a map stage. */
  WriteShape shape(Operators run, Set<Patch> encoders, double valuesPerRow, long files) {
    Set<Patch> patches = EnumSet.noneOf(Patch.class);
    patches.addAll(encoders);
    if (run.sorts()) {
      patches.add(Patch.GROUP);
    }
    if (run.parses()) {
      patches.add(Patch.PARSE);
    }
    if (run.keyed()) {
      patches.addAll(Set.of(Patch.SORT, Patch.SPLICE));
    }
    if (shuffledRows > 0 || encoders.isEmpty()) {
      patches.add(Patch.SHUFFLE);
    }
    WriteShape.Input input =
        new WriteShape.Input(run.columnar() ? 0 : inputBytes, shuffledRows, shuffledBytes);
    return encoders.isEmpty()
        ? new WriteShape(input, mappedRows, 0, mappedBytes, 0, patches)
        : new WriteShape(input, rows, valuesPerRow, bytes, files, patches);
  }
}
