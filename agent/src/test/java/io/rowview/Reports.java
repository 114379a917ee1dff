package io.rowview;

import io.rowview.report.TaskReport;
import io.rowview.runtime.Log;
import java.util.List;
import java.util.Map;

/** Task reports for tests, each of one file of 100 bytes. */
public final class Reports {
  private Reports() {}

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
        new TaskReport.Attempt("app", "1", stage, 0, 0, 0, 0),
        "",
        status,
        "",
        new TaskReport.Output("file:/table" + stage, "uuid", "parquet", rows, 1, 100),
        patches,
        declined,
        patches.contains("views"),
        false,
        Map.of("total", 10L),
        new TaskReport.Effect(
            patches.isEmpty() ? rows : 0,
            Map.of(),
            Map.of(),
            rows,
            patches.isEmpty() ? 0 : 3 * rows));
  }
}
