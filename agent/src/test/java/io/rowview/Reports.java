package io.rowview;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.rowview.report.TaskReport;
import io.rowview.runtime.Log;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** Task reports for tests, each of one file of 100 bytes. */
public final class Reports {
  private static final AtomicLong TASKS = new AtomicLong();

  private Reports() {}

  /** The report's line, with these keys and values in place of its own. */
  public static String lineWith(TaskReport task, Object... keysAndValues) {
    JsonObject json = JsonParser.parseString(task.toJson()).getAsJsonObject();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      json.add((String) keysAndValues[i], new Gson().toJsonTree(keysAndValues[i + 1]));
    }
    return json.toString();
  }

  /** A task that ran with {@code control}, after so much work of its executor's controls. */
  public static TaskReport trial(
      long stage, boolean control, long warmMillis, long rows, long cpuMillis) {
    Map<String, Object> trial = Map.of("control", control, "warmMillis", warmMillis, "work", rows);
    return TaskReport.parse(lineWith(fast(stage, rows), "trial", trial, "cpuMillis", cpuMillis))
        .orElseThrow();
  }

  public static TaskReport fast(long stage, long rows) {
    return report(stage, rows, TaskReport.SUCCEEDED, List.of("views", "parquet"), Map.of());
  }

  public static TaskReport declined(long stage, long rows, String reason) {
    return declined(stage, rows, Map.of("parquet", reason));
  }

  public static TaskReport declined(long stage, long rows, Map<String, String> reasons) {
    return report(stage, rows, TaskReport.SUCCEEDED, List.of(), reasons);
  }

  public static TaskReport failed(long stage, long rows) {
    return report(stage, rows, "failed", List.of("parquet"), Map.of());
  }

  private static TaskReport report(
      long stage, long rows, String status, List<String> patches, Map<String, String> declined) {
    return new TaskReport(
        Log.VERSION,
        "2026-01-01T00:00:00Z",
        new TaskReport.Attempt("app", "1", stage, 0, 0, TASKS.incrementAndGet(), 0),
        "",
        status,
        "",
        new TaskReport.Output("file:/table" + stage, "uuid", "parquet", rows, 1, 100),
        patches,
        declined,
        patches.contains("views"),
        false,
        false,
        Map.of("total", 10L),
        new TaskReport.Effect(
            patches.isEmpty() ? rows : 0,
            Map.of(),
            Map.of(),
            rows,
            patches.isEmpty() ? 0 : 3 * rows),
        new TaskReport.Job("nightly", -1, -1, false),
        Optional.empty());
  }
}
