package io.rowview.estimate;

import io.rowview.logs.Events;
import io.rowview.logs.JobSettings;
import io.rowview.logs.Json;
import io.rowview.logs.LineSink;
import io.rowview.summary.OpenQueries;
import io.rowview.summary.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Follows the queries and stages of one event log after another, and keeps only their sums. */
public final class EventLogs extends LineSink {
  /** The plan of a large query is one line. */
  public static final int LONGEST_LINE = 16 << 20;

  private static final String EXECUTION = "spark.sql.execution.id";
  private static final Set<String> KEYS = keys();

  private final Map<String, Consumer<Json>> handlers =
      Map.ofEntries(
          Map.entry("SparkListenerLogStart", this::logStarted),
          Map.entry(
              "DBCEventLoggingListenerMetadata",
              event -> this.application.meets(Obstacle.DATABRICKS)),
          Map.entry("SparkListenerEnvironmentUpdate", this::environment),
          Map.entry("SparkListenerApplicationStart", this::applicationStarted),
          Map.entry("SparkListenerStageSubmitted", this::stageSubmitted),
          Map.entry("SparkListenerStageCompleted", this::stageCompleted),
          Map.entry("SparkListenerSQLExecutionStart", this::queryStarted),
          Map.entry(
              "SparkListenerSQLAdaptiveExecutionUpdate",
              event -> ifRunning(event, query -> query.plan(event))),
          Map.entry(
              "SparkListenerDriverAccumUpdates",
              event -> ifRunning(event, query -> query.count(event.get("accumUpdates")))),
          Map.entry("SparkListenerSQLExecutionEnd", this::queryEnded),
          Map.entry("StreamingQueryListener$QueryProgressEvent", this::batchEnded));

  /** By id and attempt, so that a log which is given twice counts once. */
  private final Map<Object, Application> applications = new LinkedHashMap<>();

  private final NavigableMap<Long, Query> running = new TreeMap<>();
  private final Map<Long, Long> queryOfStage = new HashMap<>();
  private Application application = new Application();
  private Folders folders = new Folders();
  private boolean sawEvents;

  private static Set<String> keys() {
    List<String> keys = new ArrayList<>(JobSettings.KEYS);
    keys.addAll(List.of("Spark Version", "App ID", "App Attempt ID", "App Name"));
    keys.addAll(
        List.of("Failure Reason", "errorMessage", "progress", "id", "sink", "ID", "Location"));
    keys.addAll(List.of("Stage Info", "Stage ID", "Number of Tasks", "Properties", EXECUTION));
    keys.addAll(List.of("Accumulables", "Name", "Value", "accumUpdates"));
    keys.addAll(
        List.of("executionId", "rootExecutionId", "description", "physicalPlanDescription"));
    keys.addAll(List.of("sparkPlanInfo", "nodeName", "simpleString", "children"));
    keys.addAll(List.of("metadata", "ReadSchema", "metrics", "name", "accumulatorId"));
    return Set.copyOf(keys);
  }

  public EventLogs() {
    super(LONGEST_LINE);
  }

  @Override
  protected void line(String text) {
    Optional<String> name = Events.nameOf(text);
    if (name.isEmpty() || !text.endsWith("}")) {
      torn();
      return;
    }
    sawEvents = true;
    if (name.get().equals(Events.OURS)) {
      application.meets(Obstacle.HAS_ROWVIEW);
    } else if (handlers.containsKey(name.get())) {
      try {
        handlers.get(name.get()).accept(Json.parse(text, KEYS));
      } catch (IOException malformedJson) {
        torn();
      }
    }
  }

  /** A killed application leaves queries that never ended. A nested one has the greater id. */
  @Override
  protected void endOfLog() {
    List.copyOf(running.descendingKeySet()).forEach(this::endQuery);
    application.rename(folders::nameOf);
    if (sawEvents) {
      boolean named = !application.id.equals(Words.UNKNOWN);
      applications.merge(
          named ? List.of(application.id, application.attempt) : application,
          application,
          (one, other) -> one.cpu >= other.cpu ? one : other);
    }
    queryOfStage.clear();
    application = new Application();
    folders = new Folders();
    sawEvents = false;
  }

  /** Several logs may have been joined into one file. */
  private void logStarted(Json event) {
    if (!application.id.equals(Words.UNKNOWN)) {
      endOfLog();
      sawEvents = true;
    }
    if (event.get("Spark Version").text().matches("([0-2]\\.|3\\.[0-4]\\b).*")) {
      application.meets(Obstacle.OLD_SPARK);
    }
  }

  /** With the plugin, the events of our tasks tell whether the agent ran. */
  private void environment(Json event) {
    JobSettings settings = new JobSettings(event);
    folders.note(settings);
    application.hasDelta = settings.hasDelta();
    if (settings.isDatabricks()) {
      application.meets(Obstacle.DATABRICKS);
    } else if (settings.javaVersion().matches("(1|9|10)\\b.*")) {
      application.meets(Obstacle.OLD_JAVA);
    } else if (settings.hasAgentFlag() && !settings.hasPlugin()) {
      application.meets(Obstacle.HAS_ROWVIEW);
    }
  }

  private void applicationStarted(Json event) {
    application.id = event.get("App ID").text();
    application.attempt = event.get("App Attempt ID").text();
    application.name = event.get("App Name").text();
  }

  private void stageSubmitted(Json event) {
    Json query = event.get("Properties").get(EXECUTION);
    if (!query.text().isEmpty()) {
      queryOfStage.put(event.get("Stage Info").get("Stage ID").count(), query.count());
    }
  }

  private void stageCompleted(Json event) {
    Json info = event.get("Stage Info");
    Optional<Query> query =
        Optional.ofNullable(queryOfStage.remove(info.get("Stage ID").count())).map(running::get);
    Stage stage = Stage.of(info, query.map(known -> known.operatorsByMetric).orElse(Map.of()));
    application.cpu += (double) stage.cpuNanos();
    if (OpenQueries.endsJob(info.get("Failure Reason").text())) {
      return;
    }
    if (query.isPresent()) {
      query.get().add(stage);
    } else if (stage.writes()) {
      application.addWithoutPlan(stage);
    }
  }

  private void queryStarted(Json event) {
    Query query = new Query(event);
    for (Query outer : running.descendingMap().values()) {
      if (outer.root == query.root) {
        query.command = query.command.or(() -> outer.command);
        break;
      }
    }
    running.put(event.get("executionId").count(), query);
    query.stream.ifPresent(id -> folders.noteStream(id, query.streamName));
    folders.noteScans(event.get("sparkPlanInfo"));
  }

  private void queryEnded(Json event) {
    ifRunning(event, query -> query.failed = Events.endsInFailure(event));
    endQuery(event.get("executionId").count());
  }

  private void batchEnded(Json event) {
    Json progress = event.get("progress");
    folders.noteSink(progress.get("id").text(), progress.get("sink").get("description").text());
  }

  private void ifRunning(Json event, Consumer<Query> action) {
    Optional.ofNullable(running.get(event.get("executionId").count())).ifPresent(action);
  }

  private void endQuery(long id) {
    Query query = running.remove(id);
    if (query != null) {
      Query root = running.get(query.root);
      if (root == null) {
        application.add(query);
      } else {
        root.nested.add(query);
      }
    }
  }

  public Estimate estimate() {
    UnaryOperator<String> whole =
        Folders.withCatalogs(
            applications.values().stream().flatMap(each -> each.tables.keySet().stream()).toList());
    applications.values().forEach(each -> each.rename(whole));
    return new Estimate(List.copyOf(applications.values()));
  }
}
