package io.rowview.logs;

import static java.util.stream.Collectors.toSet;

import io.rowview.report.TaskReport;
import io.rowview.summary.OpenQueries;
import io.rowview.summary.Report;
import io.rowview.summary.Sentences;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Finds the tasks in report files and event logs, and in the latter what became of their queries.
 */
public final class ReportLines extends LineSink {
  public static final int LONGEST_LINE = 1 << 20;

  private static final String EXECUTION = "spark.sql.execution.id";
  private static final String ROOT_EXECUTION = "spark.sql.execution.root.id";
  private static final Set<String> KEYS =
      Stream.concat(
              JobSettings.KEYS.stream(),
              Stream.of(
                  "report",
                  "cause",
                  "App ID",
                  "App Name",
                  "Stage Info",
                  "Stage ID",
                  "Failure Reason",
                  "Properties",
                  EXECUTION,
                  ROOT_EXECUTION,
                  "executionId",
                  "errorMessage"))
          .collect(toSet());

  private final Map<String, Consumer<Json>> handlers =
      Map.of(
          Events.OURS,
          event -> take(event.get("report").text()),
          Events.NO_AGENT,
          this::noAgent,
          "SparkListenerEnvironmentUpdate",
          this::environment,
          "SparkListenerApplicationStart",
          this::applicationStarted,
          "SparkListenerStageSubmitted",
          this::stageSubmitted,
          "SparkListenerStageCompleted",
          this::stageCompleted,
          "SparkListenerSQLExecutionEnd",
          this::queryEnded);
  private final SeenTasks seen = new SeenTasks();
  private final Map<String, Long> absenteesByCause = new TreeMap<>();
  private final Report report;
  private final OpenQueries queries;
  private String application = "";
  private boolean sawEvents;
  private boolean sawTasks;
  private boolean sawPlugin;
  private boolean sawAgentFlag;

  public ReportLines(Report report) {
    super(LONGEST_LINE);
    this.report = report;
    this.queries = report.queries();
  }

  @Override
  protected void line(String text) {
    Optional<String> event = Events.nameOf(text);
    sawEvents |= event.isPresent();
    if (event.isEmpty()) {
      take(text);
    } else if (handlers.containsKey(event.get())) {
      try {
        handlers.get(event.get()).accept(Json.parse(text, KEYS));
      } catch (IOException malformedJson) {
        torn();
      }
    }
  }

  private void take(String line) {
    Optional<TaskReport> task = TaskReport.parse(line);
    if (task.isEmpty()) {
      torn();
      return;
    }
    sawTasks = true;
    application = task.get().attempt().application();
    if (task.get().isSummedUp() && seen.add(task.get())) {
      queries.add(task.get());
    }
  }

  private void noAgent(Json event) {
    absenteesByCause.merge(event.get("cause").text(), 1L, Long::sum);
  }

  private void environment(Json event) {
    sawPlugin |= new JobSettings(event).hasPlugin();
    sawAgentFlag |= new JobSettings(event).hasAgentFlag();
  }

  private void applicationStarted(Json event) {
    application = event.get("App ID").text();
    report.nameApplication(application, event.get("App Name").text());
  }

  private void stageSubmitted(Json event) {
    Json properties = event.get("Properties");
    queries.stageSubmitted(
        application,
        event.get("Stage Info").get("Stage ID").count(),
        properties.get(EXECUTION).id(),
        properties.get(ROOT_EXECUTION).id());
  }

  private void stageCompleted(Json event) {
    Json stage = event.get("Stage Info");
    queries.stageCompleted(
        application, stage.get("Stage ID").count(), stage.get("Failure Reason").text());
  }

  private void queryEnded(Json event) {
    queries.queryEnded(application, event.get("executionId").count(), Events.endsInFailure(event));
  }

  @Override
  protected void oversized(String start) {
    if (Events.nameOf(start).orElse(Events.OURS).equals(Events.OURS)) {
      super.oversized(start);
    }
  }

  /** Whether there was a task or an event among the lines. */
  public boolean foundAny() {
    return sawTasks || sawEvents;
  }

  /** Why tasks are missing, where the logs tell. */
  public List<String> remarks() {
    List<String> remarks = new ArrayList<>();
    absenteesByCause.forEach(
        (cause, executors) -> remarks.add(Sentences.withoutAgent(executors, cause)));
    if (sawEvents && !sawTasks) {
      remarks.add(whyNoTask());
    }
    remarks.addAll(skipped.sentences());
    return remarks;
  }

  private String whyNoTask() {
    if (sawPlugin) {
      return "The plugin was there, and no task reported to it: the agent did not start, or no file was written. The executors' standard error has the agent's start-up line or its warning.";
    }
    return sawAgentFlag
        ? "The job had the agent's flag and not the plugin, so its event log has no results. Add spark.plugins=io.rowview.RowviewPlugin, or give this command the agent's report=FILE."
        : "These logs are of stock Spark. The command estimate tells what rowview would save there.";
  }
}
