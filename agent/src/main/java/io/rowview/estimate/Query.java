package io.rowview.estimate;

import io.rowview.logs.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What an estimate needs of one SQL execution, from its start to its end. */
final class Query {
  /** Spark describes each batch of a stream by the stream's name, if it has one, and its id. */
  private static final Pattern STREAM =
      Pattern.compile("(.{0,200})\\s*id = (\\S+)\\s+runId = \\S+\\s+batch = ");

  final long root;
  final List<Stage> writingStages = new ArrayList<>();
  final List<Stage> mapStages = new ArrayList<>();

  /** Of a root, the executions within it, in the order of their ends. */
  final List<Query> nested = new ArrayList<>();

  /** The id of its stream. */
  Optional<String> stream = Optional.empty();

  String streamName = "";
  Optional<WriteTarget> writer = Optional.empty();

  /** Its own, or else that of the nearest execution around it. */
  Optional<WriteTarget> command = Optional.empty();

  Operators operators = Operators.NONE;
  Map<Long, Operators> operatorsByMetric = Map.of();
  boolean writesDeletes;
  boolean failed;
  double valuesPerRow;
  long files;
  private final Set<Long> fileCounters = new HashSet<>();

  Query(Json start) {
    boolean nested = !start.get("rootExecutionId").text().isEmpty();
    root = start.get(nested ? "rootExecutionId" : "executionId").count();
    Matcher batch = STREAM.matcher(start.get("description").text());
    if (batch.lookingAt()) {
      stream = Optional.of(batch.group(2));
      streamName = batch.group(batch.group(1).isBlank() ? 2 : 1).strip();
    }
    plan(start);
  }

  void add(Stage stage) {
    if (stage.writes()) {
      writingStages.add(stage);
    } else if (stage.mappedBytes() > 0) {
      mapStages.add(stage);
    } else if (writesDeletes && stage.operators().map(Operators::isLast).orElse(true)) {
      // A last stage that only reads a shuffle has no operator with metrics of its own.
      writingStages.add(stage.asWritingItsInput());
    }
  }

  /** Adaptive execution logs each new plan. */
  void plan(Json event) {
    Json top = event.get("sparkPlanInfo");
    String description = event.get("physicalPlanDescription").text();
    valuesPerRow = RowWidth.of(description, top);
    command = WriteTarget.ofCommand(top, description).or(() -> command);
    Json feed = top;
    for (Json node = top; ; node = node.get("children").items().get(0)) {
      List<Json> children = node.get("children").items();
      writer = WriteTarget.ofWriter(node);
      if (writer.isPresent()) {
        noteFileCounter(node);
        writesDeletes = node.get("nodeName").text().equals("WriteDelta");
        feed = children.isEmpty() ? node : children.get(0);
        break;
      } else if (children.size() != 1) {
        break;
      }
    }
    operators = Operators.beforeWrite(feed);
    operatorsByMetric = Operators.byMetric(top);
  }

  private void noteFileCounter(Json node) {
    for (Json metric : node.get("metrics").items()) {
      if (metric.get("name").text().equals("number of written files")) {
        fileCounters.add(metric.get("accumulatorId").count());
      }
    }
  }

  /** The updates are pairs of a counter and its value. */
  void count(Json updates) {
    for (Json update : updates.items()) {
      List<Json> pair = update.items();
      if (pair.size() == 2 && fileCounters.contains(pair.get(0).count())) {
        files = pair.get(1).count();
      }
    }
  }
}
