package io.rowview.bench.writes;

import com.fasterxml.jackson.databind.JsonNode;
import io.rowview.apps.compare.JavaCommand;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * What {@code estimate} makes of the event log of a stock run, beside what rowview then saved.
 *
 * @param savedMillis the CPU time of that run's tasks, less the median of those with the agent
 */
record Estimated(Workload workload, JsonNode estimate, double savedMillis) {
  /** Of each workload, the stock run with the median time is taken. */
  static List<Estimated> of(Results results, Path root) throws IOException {
    List<Estimated> all = new ArrayList<>();
    for (Result stock : results.stock()) {
      Sample run =
          stock.samples().stream()
              .sorted(Comparator.comparingDouble(Sample::taskSeconds))
              .toList()
              .get(stock.samples().size() / 2);
      Result own =
          results
              .of(Arm.ALL, stock.workload())
              .orElseThrow(() -> new IllegalStateException("--model needs the arm all"));
      double saved = run.taskSeconds() - own.of(Sample::taskSeconds).median();
      all.add(new Estimated(stock.workload(), estimate(root, run.eventLog()), saved * 1000));
    }
    return all;
  }

  private static JsonNode estimate(Path root, String log) throws IOException {
    String jar = root.resolve("agent/target/rowview.jar").toString();
    Process command =
        JavaCommand.of(
                JavaCommand.currentJavaHome(), List.of("-jar", jar, "estimate", "--json", log))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    return Json.MAPPER.readTree(command.getInputStream());
  }

  double millis(String key) {
    return estimate.required(key).asDouble();
  }

  double amount(String term) {
    return estimate.required("work").path(term).asDouble();
  }
}
