package io.rowview.estimate;

import io.rowview.logs.Events;
import io.rowview.logs.LineSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Follows the queries and stages of one event log after another, and keeps only their sums. */
public final class EventLogs extends LineSink {
  /** The plan of a large query is one line. */
  public static final int LONGEST_LINE = 16 << 20;

  private static final String EXECUTION = "spark.sql.execution.id";
  private static final List<String> PLACES_OF_ROWVIEW =
      List.of(
          "spark.executor.extraJavaOptions",
          "spark.executor.defaultJavaOptions",
          "spark.plugins",
          "spark.plugins.defaultList");
  private static final Set<String> KEYS = keys();

  private final Map<String, Consumer<Json>> handlers =
      Map.of(
          "SparkListenerLogStart", this::logStarted,
          "SparkListenerEnvironmentUpdate", this::environment,
          "SparkListenerApplicationStart", this::applicationStarted,
          "SparkListenerStageSubmitted", this::stageSubmitted,
          "SparkListenerStageCompleted", this::stageCompleted,
          "SparkListenerSQLExecutionStart", this::queryStarted,
          "SparkListenerSQLAdaptiveExecutionUpdate", event -> ifRunning(event, q -> q.plan(event)),
          "SparkListenerDriverAccumUpdates",
              event -> ifRunning(event, q -> q.count(event.get("accumUpdates"))),
          "SparkListenerSQLExecutionEnd", event -> endQuery(event.get("executionId").count()));

  /** By id and attempt, so that a log which is given twice counts once. */
  private final Map<Object, Application> applications = new LinkedHashMap<>();

  private final Map<Long, Query> running = new HashMap<>();
  private final Map<Long, Long> queryOfStage = new HashMap<>();
  private Application application = new Application();
  private boolean sawEvents;

  private static Set<String> keys() {
    List<String> keys = new ArrayList<>(PLACES_OF_ROWVIEW);
    keys.addAll(List.of("Spark Version", "App ID", "App Attempt ID", "App Name"));
    keys.addAll(
        List.of("JVM Information", "Java Version", "Spark Properties", "spark.sql.extensions"));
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
      application.obstacle = Optional.of(Obstacle.HAS_ROWVIEW);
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
    running.keySet().stream().sorted((a, b) -> Long.compare(b, a)).toList().forEach(this::endQuery);
    if (sawEvents) {
      boolean named = !application.id.equals(WriteTarget.UNNAMED);
      applications.merge(
          named ? List.of(application.id, application.attempt) : application,
          application,
          (one, other) -> one.cpu >= other.cpu ? one : other);
    }
    queryOfStage.clear();
    application = new Application();
    sawEvents = false;
  }

  /** Several logs may have been joined into one file. */
  private void logStarted(Json event) {
    if (!application.id.equals(WriteTarget.UNNAMED)) {
      endOfLog();
      sawEvents = true;
    }
    if (event.get("Spark Version").text().matches("([0-2]\\.|3\\.[0-4]\\b).*")) {
      application.obstacle = Optional.of(Obstacle.OLD_SPARK);
    }
  }

  private void environment(Json event) {
    Json settings = event.get("Spark Properties");
    application.hasDelta = settings.get("spark.sql.extensions").text().contains("io.delta.");
    if (PLACES_OF_ROWVIEW.stream().anyMatch(key -> settings.get(key).text().contains("rowview"))) {
      application.obstacle = Optional.of(Obstacle.HAS_ROWVIEW);
    } else if (event.get("JVM Information").get("Java Version").text().matches("(1|9|10)\\b.*")) {
      application.obstacle = application.obstacle.or(() -> Optional.of(Obstacle.OLD_JAVA));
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
    Stage stage = Stage.of(event.get("Stage Info"));
    application.cpu += (double) stage.cpuNanos();
    Optional<Query> query =
        Optional.ofNullable(queryOfStage.remove(event.get("Stage Info").get("Stage ID").count()))
            .map(running::get);
    if (stage.writes()) {
      query.ifPresentOrElse(
          known -> known.writingStages.add(stage), () -> application.addWithoutPlan(stage));
    } else if (stage.mappedBytes() > 0) {
      query.ifPresent(known -> known.mapStages.add(stage));
    }
  }

  private void queryStarted(Json event) {
    running.put(event.get("executionId").count(), new Query(event));
  }

  private void ifRunning(Json event, Consumer<Query> action) {
    Optional.ofNullable(running.get(event.get("executionId").count())).ifPresent(action);
  }

  private void endQuery(long id) {
    Query query = running.remove(id);
    if (query != null) {
      application.add(query, running.getOrDefault(query.root, query));
    }
  }

  public Estimate estimate() {
    return new Estimate(List.copyOf(applications.values()), malformedLines(), oversizedLines());
  }
}
