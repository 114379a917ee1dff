package io.rowview.apps.harness;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.SparkFirehoseListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.sql.execution.ui.SparkListenerDriverAccumUpdates;
import org.apache.spark.sql.execution.ui.SparkListenerSQLAdaptiveExecutionUpdate;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart;
import org.apache.spark.util.JsonProtocol;

/** Spark's metrics for a write, read from its event log format, which is stable across releases. */
public final class Events extends SparkFirehoseListener {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final List<String> TASK_COUNTS =
      List.of(
          "/Input Metrics/Records Read",
          "/Output Metrics/Records Written",
          "/Output Metrics/Bytes Written");

  private final AtomicInteger started = new AtomicInteger();
  private final Queue<JsonNode> plans = new ConcurrentLinkedQueue<>();
  private final Queue<JsonNode> tasks = new ConcurrentLinkedQueue<>();
  private final Queue<JsonNode> driverUpdates = new ConcurrentLinkedQueue<>();

  @Override
  public void onEvent(SparkListenerEvent event) {
    if (event instanceof SparkListenerTaskStart) {
      started.incrementAndGet();
    } else if (event instanceof SparkListenerTaskEnd) {
      tasks.add(json(event));
    } else if (event instanceof SparkListenerDriverAccumUpdates) {
      json(event).required("accumUpdates").forEach(driverUpdates::add);
    } else if (event instanceof SparkListenerSQLExecutionStart
        || event instanceof SparkListenerSQLAdaptiveExecutionUpdate) {
      plans.add(json(event).required("sparkPlanInfo"));
    }
  }

  /** A task metric, such as {@code /Disk Bytes Spilled}, over all tasks. */
  public long taskTotal(String pointer) {
    return tasks.stream().mapToLong(task -> task.path("Task Metrics").at(pointer).asLong()).sum();
  }

  /** How each task ended, such as {@code Success} or {@code TaskKilled}. */
  public List<String> taskEndReasons() {
    return tasks.stream().map(task -> task.at("/Task End Reason/Reason").asText()).toList();
  }

  /** The stack trace of each task that threw. */
  public List<String> taskErrors() {
    return tasks.stream()
        .map(task -> task.at("/Task End Reason/Full Stack Trace").asText())
        .filter(trace -> !trace.isEmpty())
        .toList();
  }

  boolean allTasksEnded() {
    return tasks.size() >= started.get();
  }

  public boolean sawSpeculativeTask() {
    return tasks.stream().anyMatch(task -> task.at("/Task Info/Speculative").asBoolean());
  }

  /** An SQL metric, such as {@code spill size}, over all plan nodes. */
  public long sqlTotal(String name) {
    Map<Long, Long> values = accumulators();
    return sqlMetrics().values().stream()
        .filter(metric -> metric.name().equals(name))
        .mapToLong(metric -> values.getOrDefault(metric.id(), 0L))
        .sum();
  }

  /** The metrics that stock repeats exactly: counts and written bytes, but no time or memory. */
  SortedMap<String, List<Long>> counts() {
    SortedMap<String, List<Long>> counts = new TreeMap<>();
    TASK_COUNTS.forEach(pointer -> counts.put(pointer, List.of(taskTotal(pointer))));
    Map<Long, Long> values = accumulators();
    for (SqlMetric metric : sqlMetrics().values()) {
      if (metric.isCount() && values.containsKey(metric.id())) {
        counts
            .computeIfAbsent(metric.node() + ": " + metric.name(), unused -> new ArrayList<>())
            .add(values.get(metric.id()));
      }
    }
    counts.replaceAll((name, totals) -> totals.stream().sorted().toList());
    return counts;
  }

  private record SqlMetric(long id, String node, String name, String type) {
    boolean isCount() {
      return type.equals("sum") || name.equals("written output");
    }
  }

  private Map<Long, SqlMetric> sqlMetrics() {
    Map<Long, SqlMetric> metrics = new HashMap<>();
    for (JsonNode plan : plans) {
      addMetrics(plan, metrics);
    }
    return metrics;
  }

  private static void addMetrics(JsonNode node, Map<Long, SqlMetric> metrics) {
    // Spark 4.3 names a V2 write after its folder, which differs between two runs.
    String nodeName = node.required("nodeName").asText().replaceFirst(" file:.*", "");
    for (JsonNode metric : node.required("metrics")) {
      long id = metric.required("accumulatorId").asLong();
      String name = metric.required("name").asText();
      String type = metric.required("metricType").asText();
      metrics.put(id, new SqlMetric(id, nodeName, name, type));
    }
    node.required("children").forEach(child -> addMetrics(child, metrics));
  }

  private Map<Long, Long> accumulators() {
    Map<Long, Long> values = new HashMap<>();
    for (JsonNode task : tasks) {
      for (JsonNode update : task.at("/Task Info/Accumulables")) {
        values.merge(update.required("ID").asLong(), update.path("Update").asLong(), Long::sum);
      }
    }
    driverUpdates.forEach(update -> values.put(update.get(0).asLong(), update.get(1).asLong()));
    return values;
  }

  private static JsonNode json(SparkListenerEvent event) {
    try {
      return JSON.readTree(JsonProtocol.sparkEventToJsonString(event));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
