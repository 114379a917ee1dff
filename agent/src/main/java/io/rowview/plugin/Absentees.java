package io.rowview.plugin;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Executors without the agent. They are named together, since a fleet may have thousands. */
final class Absentees {
  private static final int MOST_NAMED = 20;

  private final Map<String, List<String>> byCause = new LinkedHashMap<>();

  synchronized void add(String executor, String cause) {
    byCause.computeIfAbsent(cause, unused -> new ArrayList<>()).add(executor);
  }

  /** One warning for each cause, of the executors that no earlier warning covered. */
  synchronized List<String> takeWarnings() {
    List<String> warnings = new ArrayList<>();
    byCause.forEach(
        (cause, executors) -> {
          int named = Math.min(executors.size(), MOST_NAMED);
          warnings.add(
              "executors without the agent: "
                  + String.join(", ", executors.subList(0, named))
                  + (named < executors.size() ? " and " + (executors.size() - named) + " more" : "")
                  + ". They write as stock Spark does, and no summary counts their tasks: "
                  + cause);
        });
    byCause.clear();
    return warnings;
  }
}
