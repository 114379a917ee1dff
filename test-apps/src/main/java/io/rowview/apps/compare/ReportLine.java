package io.rowview.apps.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What the agent's report file says about one task. */
public record ReportLine(JsonNode json) {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Every line of a report; none if no task has reported. */
  public static List<ReportLine> readAll(Path report) throws IOException {
    List<ReportLine> lines = new ArrayList<>();
    if (Files.exists(report)) {
      for (String line : Files.readAllLines(report)) {
        lines.add(new ReportLine(JSON.readTree(line)));
      }
    }
    return lines;
  }

  /** False for a task that only parses or shuffles. */
  public boolean isWrite() {
    return !json.has("kind");
  }

  public Set<String> patches() {
    Set<String> patches = new TreeSet<>();
    json.required("patches").forEach(patch -> patches.add(patch.asText()));
    return patches;
  }

  /** The reason, by patch. */
  public Map<String, String> declined() {
    Map<String, String> reasons = new TreeMap<>();
    json.required("declined")
        .properties()
        .forEach(entry -> reasons.put(entry.getKey(), entry.getValue().asText()));
    return reasons;
  }

  /** The rows that went to Spark's code, by patch. */
  public Map<String, Long> fallbacks() {
    return counts("fallbacks");
  }

  public Map<String, Long> valueFallbacks() {
    return counts("valueFallbacks");
  }

  private Map<String, Long> counts(String field) {
    Map<String, Long> counts = new TreeMap<>();
    json.required(field)
        .properties()
        .forEach(entry -> counts.put(entry.getKey(), entry.getValue().asLong()));
    return counts;
  }

  public String text(String field) {
    return json.required(field).asText();
  }

  public long number(String field) {
    return json.required(field).asLong();
  }
}
