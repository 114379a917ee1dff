package io.rowview.cli;

import static io.rowview.Reports.fast;
import static io.rowview.Reports.lineWith;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import io.rowview.Reports;
import io.rowview.report.TaskReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code report} counts, and under which name. */
class ReportTotalsTest {
  private static final String OURS = "io.rowview.event.WriteTaskEvent";
  private static final String QUERY_END =
      "org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd";

  @TempDir private Path folder;

  @Test
  void aLogThatIsThereTwiceCountsOnce() throws IOException {
    EventLog log = new EventLog("app").add(OURS, Map.of("report", fast(0, 60).toJson()));
    file(log.text());
    file(log.text());
    String line = fast(1, 7).toJson();
    file(line, line);

    assertThat(json().get("rows").getAsLong()).isEqualTo(67);
  }

  @Test
  void aSecondAttemptAtAnApplicationIsNoDuplicate() throws IOException {
    TaskReport task = fast(0, 60);
    file(task.toJson(), lineWith(task, "time", "2026-01-01T00:03:00Z"));

    assertThat(json().get("rows").getAsLong()).isEqualTo(120);
  }

  @Test
  void aWriteWhoseJobFailedIsNotWritten() throws IOException {
    file(lineWith(fast(0, 60), "query", 1), lineWith(fast(1, 7), "query", 2));
    file(lineWith(Reports.failed(0, 5), "query", 1, "failsJob", true));

    assertThat(json().get("rows").getAsLong()).isEqualTo(7);
    assertThat(json().getAsJsonArray("groups")).hasSize(1);
    assertThat(text()).contains("1 write whose job or commit failed, with 60 rows");
  }

  @Test
  void aWriteWhoseCommitFailedIsNotWrittenThoughItsLineNamesNoQuery() throws IOException {
    String task = fast(3, 60).toJson();
    Map<String, String> executions =
        Map.of("spark.sql.execution.id", "2", "spark.sql.execution.root.id", "1");
    file(task);
    file(
        new EventLog("app")
            .add(
                "SparkListenerStageSubmitted",
                Map.of("Stage Info", Map.of("Stage ID", 3), "Properties", executions))
            .add(OURS, Map.of("report", task))
            .add("SparkListenerStageCompleted", Map.of("Stage Info", Map.of("Stage ID", 3)))
            .add(QUERY_END, Map.of("executionId", 2, "errorMessage", ""))
            .add(QUERY_END, Map.of("executionId", 1, "errorMessage", "a concurrent append"))
            .text());

    assertThat(json().get("rows").getAsLong()).isZero();
    assertThat(json().get("failedWrites").getAsLong()).isOne();
  }

  @Test
  void aStageThatIsTakenUpAgainKeepsItsTasks() throws IOException {
    Map<String, Object> stage =
        Map.of("Stage ID", 3, "Failure Reason", "org.apache.spark.shuffle.FetchFailedException");
    file(
        new EventLog("app")
            .add(OURS, Map.of("report", fast(3, 60).toJson()))
            .add("SparkListenerStageCompleted", Map.of("Stage Info", stage))
            .text());

    assertThat(json().get("rows").getAsLong()).isEqualTo(60);
  }

  @Test
  void aTaskThatEndsBetweenTwoAttemptsOfItsStageIsKept() throws IOException {
    Map<String, Object> stage = Map.of("Stage ID", 3, "Failure Reason", "FetchFailedException");
    Map<String, Object> submitted =
        Map.of("Stage Info", stage, "Properties", Map.of("spark.sql.execution.id", "2"));
    file(
        new EventLog("app")
            .add("SparkListenerStageSubmitted", submitted)
            .add(OURS, Map.of("report", fast(3, 60).toJson()))
            .add("SparkListenerStageCompleted", Map.of("Stage Info", stage))
            .add(OURS, Map.of("report", lineWith(fast(3, 7), "time", "2026-01-01T00:03:00Z")))
            .add("SparkListenerStageSubmitted", submitted)
            .text());

    assertThat(json().get("rows").getAsLong()).isEqualTo(67);
  }

  @Test
  void countsMismatchesApartFromOtherFailuresInAnyKindOfTask() throws IOException {
    file(
        Reports.failed(0, 5).toJson(),
        lineWith(Reports.failed(0, 5), "mismatch", true),
        lineWith(Reports.failed(1, 0), "mismatch", true, "kind", "query"),
        fast(0, 9).toJson());

    assertThat(json().get("mismatchedTasks").getAsLong()).isEqualTo(2);
    assertThat(text()).contains("verify found that rowview differs from Spark in 2 attempts");
  }

  @Test
  void eachTableHasOneName() throws IOException {
    file(
        lineWith(fast(0, 4), "path", "file:/sales"),
        lineWith(fast(1, 4), "path", "file:/sales/.spark-staging-0b7f4e1c"),
        lineWith(fast(2, 2), "path", "/ice/db/t", "table", "db.t"),
        lineWith(fast(3, 2), "path", "/ice/db/t", "table", "ice.db.t"),
        lineWith(fast(4, 1), "path", "/other/db/t", "table", "other.db.t"));

    assertThat(json().getAsJsonArray("groups"))
        .map(group -> group.getAsJsonObject().get("table").getAsString())
        .containsExactly("file:/sales", "ice.db.t", "other.db.t");
    assertThat(text()).contains("Written by nightly.");
    assertThat(text("--by", "application"))
        .contains("nightly (app)", "Writes file:/sales, ice.db.t and other.db.t.");
  }

  @Test
  void adviceKeepsOptionsApartAndNamesTheirTables() throws IOException {
    file(
        Reports.declined(1, 30, "unsupported-setting: encoding").toJson(),
        Reports.declined(2, 10, "unsupported-setting: locale").toJson());

    assertThat(text())
        .containsPattern("30 rows \\(75.0%\\) of file:/table1, .*: encoding")
        .containsPattern("10 rows \\(25.0%\\) of file:/table2, .*: locale");
  }

  @ParameterizedTest
  @ValueSource(strings = {"xml", "text"})
  void saysWhereThereIsNoEncoder(String format) throws IOException {
    file(lineWith(fast(0, 9), "fileFormat", format));

    assertThat(text())
        .contains(
            "no encoder for the format "
                + format
                + ", so Spark's own wrote 9 rows (100.0%) of file:/table0");
  }

  @ParameterizedTest
  @CsvSource({
    "spark.plugins, io.rowview.RowviewPlugin, the agent did not start",
    "spark.executor.extraJavaOptions, -javaagent:rowview.jar, Add spark.plugins"
  })
  void aJobWithRowviewAndNoResultsIsNotSentToEstimate(String key, String value, String advice)
      throws IOException {
    file(new EventLog("app", "4.1.4", "17", Map.of(key, value)).write("/t", "Parquet", 9).text());

    assertThat(text()).contains(advice).doesNotContain("estimate");
  }

  @Test
  void saysWhyExecutorsHadNoAgent() throws IOException {
    file(new EventLog("app").add("io.rowview.event.NoAgentEvent", Map.of("cause", "a JRE")).text());

    assertThat(text()).containsPattern("1 executor had no agent.*a JRE");
  }

  @Test
  void aMeasuredLossIsShownAndAMapStageCountsForItsTable() throws IOException {
    List<String> lines = new ArrayList<>(List.of(lineWith(fast(1, 5), "query", 8, "rootQuery", 6)));
    for (int task = 0; task < 100; task++) {
      boolean control = task % 5 == 0;
      lines.add(
          lineWith(
              Reports.trial(0, control, 5000, 999, control ? 100 : 150),
              "kind",
              "query",
              "path",
              "",
              "query",
              7,
              "rootQuery",
              6));
    }
    file(lines.toArray(String[]::new));

    JsonObject table = json().getAsJsonArray("groups").get(0).getAsJsonObject();
    assertThat(table.get("table").getAsString()).isEqualTo("file:/table1");
    assertThat(table.getAsJsonObject("measured").get("savingMillis").getAsLong()).isEqualTo(-4000);
    assertThat(table.getAsJsonObject("measured").get("mostSavingMillis").getAsLong()).isNegative();
    assertThat(text()).contains("rowview cost a measured 4.0 s", "95% confidence");
  }

  @Test
  void tooFewControlsGiveTheEstimate() throws IOException {
    file(
        Reports.trial(0, true, 5000, 1000, 900).toJson(),
        Reports.trial(0, false, 5000, 1000, 100).toJson());

    assertThat(text())
        .contains("an estimated 6.0 s", "Too few tasks ran stock", "6.0 s, estimated");
    assertThat(json().getAsJsonObject("measured").has("savingMillis")).isFalse();
  }

  @Test
  void theChartHasTheCostliestOrEveryDay() throws IOException {
    file(
        IntStream.range(0, 325)
            .mapToObj(
                i ->
                    lineWith(
                        fast(i, 9),
                        "cpuMillis",
                        i == 324 ? 99_000 : 10,
                        "estimatedSavingMillis",
                        325 - i,
                        "time",
                        LocalDate.ofYearDay(2026, 1 + i % 40) + "T00:00:00Z"))
            .toArray(String[]::new));

    assertThat(text("--html"))
        .containsPattern("<figure>\\s*<span>file:/table324</span>")
        .contains("1 ms saved of 99.0 s");
    assertThat(text("--html", "--by", "day").split("<svg", -1)).hasSize(1 + 40);
  }

  private void file(String... lines) throws IOException {
    Files.write(folder.resolve("file-" + folder.toFile().list().length), List.of(lines));
  }

  private JsonObject json() {
    return Run.of("report", "--json", folder.toString()).json();
  }

  private String text(String... options) {
    return Run.of(
            Stream.concat(Stream.of("report", folder.toString()), Stream.of(options))
                .toArray(String[]::new))
        .out();
  }
}
