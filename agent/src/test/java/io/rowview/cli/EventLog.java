package io.rowview.cli;

import com.google.gson.Gson;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An event log with the few keys that an estimate reads. */
final class EventLog {
  static final long SHUFFLED_BYTES = 20_000_000;

  private static final String SQL = "org.apache.spark.sql.execution.ui.";

  final List<String> lines = new ArrayList<>();
  private int queries;
  private long mapMillis;
  private String scanned = "parquet";
  private String error = "";

  EventLog(String application, String spark, String java, Map<String, String> settings) {
    add("SparkListenerLogStart", Map.of("Spark Version", spark));
    add(
        "SparkListenerEnvironmentUpdate",
        Map.of("JVM Information", Map.of("Java Version", java), "Spark Properties", settings));
    add("SparkListenerApplicationStart", Map.of("App ID", application, "App Name", "nightly"));
  }

  EventLog(String application) {
    this(application, "4.1.4", "17.0.15 (Debian)", Map.of());
  }

  EventLog scanning(String format) {
    scanned = format;
    return this;
  }

  /** Each later write fails in its commit. */
  EventLog failing() {
    error = "the commit failed";
    return this;
  }

  /** Each later write has a map stage in front of it, which takes this long. */
  EventLog shuffling(long cpuMillis) {
    mapMillis = cpuMillis;
    return this;
  }

  /** A million rows of four columns, from a scan through these operators, topmost first. */
  EventLog write(String path, String format, long cpuMillis, String... operators) {
    Map<String, Object> plan = node("Scan " + scanned + " ", "FileScan", List.of());
    for (int i = operators.length - 1; i >= 0; i--) {
      plan = node(operators[i].split(" ", -1)[0], operators[i], List.of(plan));
    }
    String command = "Execute InsertIntoHadoopFsRelationCommand";
    plan =
        node(command, "%s %s, false, %s, Append".formatted(command, path, format), List.of(plan));
    int id = queries++;
    add(
        SQL + "SparkListenerSQLExecutionStart",
        Map.of(
            "executionId", id,
            "physicalPlanDescription", "(1) Scan\nOutput [4]: [a#1, b#2, c#3L, d#4]\n\n",
            "sparkPlanInfo", plan));
    if (mapMillis > 0) {
      stage(
          id,
          metric("executorCpuTime", mapMillis * 1_000_000),
          metric("shuffle.write.bytesWritten", SHUFFLED_BYTES));
    }
    stage(
        id,
        metric("executorCpuTime", cpuMillis * 1_000_000),
        metric("input.bytesRead", 9_000_000),
        metric("output.bytesWritten", 9_000_000),
        metric("output.recordsWritten", 1_000_000));
    return add(
        SQL + "SparkListenerSQLExecutionEnd", Map.of("executionId", id, "errorMessage", error));
  }

  EventLog add(String event, Map<String, Object> fields) {
    Map<String, Object> all = new LinkedHashMap<>(Map.of("Event", event));
    all.putAll(fields);
    lines.add(new Gson().toJson(all));
    return this;
  }

  private void stage(int id, Object... metrics) {
    add(
        "SparkListenerStageSubmitted",
        Map.of(
            "Stage Info", Map.of("Stage ID", id),
            "Properties", Map.of("spark.sql.execution.id", "" + id)));
    add(
        "SparkListenerStageCompleted",
        Map.of(
            "Stage Info", Map.of("Stage ID", id, "Number of Tasks", 1, "Accumulables", metrics)));
  }

  private static Map<String, Object> node(String name, String text, List<Object> children) {
    return Map.of("nodeName", name, "simpleString", text, "children", children);
  }

  private static Map<String, Object> metric(String name, long value) {
    return Map.of("Name", "internal.metrics." + name, "Value", value);
  }

  String text() {
    return String.join("\n", lines) + "\n";
  }
}
