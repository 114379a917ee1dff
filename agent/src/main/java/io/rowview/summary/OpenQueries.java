package io.rowview.summary;

import io.rowview.report.TaskReport;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Holds tasks until their query has ended. Only then is it known whether their files were
 * committed, and which table a stage in front of a write has worked for. Delta Lake and CREATE
 * TABLE commit outside the SQL execution that writes, so the outermost execution decides.
 */
public final class OpenQueries {
  /** No event ends a query in a report file. Beyond this many stages, the oldest query is over. */
  private static final int MOST_STAGES = 20_000;

  /** A stage outside any execution stands for itself, with a negative id. */
  private record Id(String application, long id) {}

  private record Executions(long own, long root) {}

  private record Part(long stage, TableNames.Known table, String period) {}

  private static final class OpenStage {
    final Tally tally = new Tally();
    long query;
    TaskReport latest;

    OpenStage(long query, TaskReport first) {
      this.query = query;
      this.latest = first;
    }
  }

  private final Function<TaskReport, String> periodOf;
  private final Consumer<StageWork> finished;
  private final Map<Id, Map<Part, OpenStage>> byRoot = new LinkedHashMap<>();
  private final Map<Id, Executions> runningStages = new HashMap<>();
  private final Set<Id> failures = new LinkedHashSet<>();
  private int stages;

  /** A stage whose tasks fall into several periods is finished as several. */
  public OpenQueries(Function<TaskReport, String> periodOf, Consumer<StageWork> finished) {
    this.periodOf = periodOf;
    this.finished = finished;
  }

  /** The reports of release 0.2.0 do not name their executions. An id is -1 where there is none. */
  public void stageSubmitted(String application, long stage, long query, long root) {
    Id id = ofStage(application, stage);
    runningStages.put(id, new Executions(query, root));
    // Its tasks may have been read already, from a report file.
    Map<Part, OpenStage> early = query < 0 ? null : byRoot.remove(id);
    if (early != null) {
      Map<Part, OpenStage> parts = partsOf(new Id(application, root < 0 ? query : root));
      early.forEach((part, open) -> parts.merge(part, open, this::merged).query = query);
    }
  }

  private OpenStage merged(OpenStage earlier, OpenStage later) {
    stages--;
    later.tally.add(earlier.tally);
    return later;
  }

  private Map<Part, OpenStage> partsOf(Id root) {
    return byRoot.computeIfAbsent(root, unused -> new LinkedHashMap<>());
  }

  public void add(TaskReport task) {
    String application = task.attempt().application();
    Id stage = ofStage(application, task.attempt().stage());
    Executions ids =
        runningStages.getOrDefault(
            stage, new Executions(task.job().query(), task.job().rootQuery()));
    Id own = ids.own < 0 ? stage : new Id(application, ids.own);
    if (task.job().fails()) {
      fail(own);
    }
    TableNames.Known table = new TableNames.Known(task.output().path(), task.output().table());
    OpenStage open =
        partsOf(ids.root < 0 ? own : new Id(application, ids.root))
            .computeIfAbsent(
                new Part(task.attempt().stage(), table, periodOf.apply(task)),
                unused -> open(ids.own, task));
    open.tally.add(task, table);
    open.latest = task;
    if (stages > MOST_STAGES) {
      finish(byRoot.keySet().iterator().next());
    }
  }

  private OpenStage open(long query, TaskReport first) {
    stages++;
    return new OpenStage(query, first);
  }

  /**
   * The failure is empty for a stage that succeeded. After a lost shuffle, Spark takes the stage up
   * again.
   */
  public static boolean endsJob(String stageFailure) {
    return !stageFailure.isEmpty() && !stageFailure.contains("FetchFailed");
  }

  public void stageCompleted(String application, long stage, String failure) {
    Id id = ofStage(application, stage);
    runningStages.remove(id);
    if (endsJob(failure)) {
      fail(id);
    }
    finish(id);
  }

  public void queryEnded(String application, long query, boolean failed) {
    Id id = new Id(application, query);
    if (failed) {
      fail(id);
    }
    finish(id);
  }

  public void finishAll() {
    List.copyOf(byRoot.keySet()).forEach(this::finish);
  }

  /** A failure is kept beyond its query's end, for the tasks that outlive it. */
  private void fail(Id id) {
    if (failures.add(id) && failures.size() > MOST_STAGES) {
      failures.remove(failures.iterator().next());
    }
  }

  private void finish(Id root) {
    Map<Part, OpenStage> parts = Objects.requireNonNullElse(byRoot.remove(root), Map.of());
    stages -= parts.size();
    NavigableMap<Long, TableNames.Known> written = new TreeMap<>();
    parts.forEach(
        (part, open) -> {
          if (open.latest.isWrite()) {
            written.put(open.query, part.table);
          }
        });
    parts.forEach(
        (part, open) -> {
          // Executions are numbered as they start, and a MERGE searches before it writes.
          Map.Entry<Long, TableNames.Known> next = written.ceilingEntry(open.query);
          boolean failed =
              failures.contains(root)
                  || failures.contains(ofStage(root.application, part.stage))
                  || (open.query >= 0 && failures.contains(new Id(root.application, open.query)));
          finished.accept(
              new StageWork(
                  open.latest,
                  open.query,
                  open.latest.isWrite() || next == null ? part.table : next.getValue(),
                  failed,
                  open.tally));
        });
  }

  private static Id ofStage(String application, long stage) {
    return new Id(application, -1 - stage);
  }
}
