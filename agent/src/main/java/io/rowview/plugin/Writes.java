package io.rowview.plugin;

import static io.rowview.summary.Words.count;
import static java.util.stream.Collectors.joining;

import io.rowview.report.TaskReport;
import io.rowview.runtime.Log;
import io.rowview.summary.Tally;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/** The writes under way, each a stage, and the line that sums one up. */
final class Writes {
  /** A task that outlives its stage leaves an entry that nothing else would remove. */
  private static final int MOST_STAGES = 1000;

  private record Write(String path, Tally tally) {}

  private final Map<Long, Write> byStage = new LinkedHashMap<>();

  synchronized void add(TaskReport task) {
    byStage
        .computeIfAbsent(
            task.attempt().stage(), unused -> new Write(task.output().path(), new Tally()))
        .tally
        .add(task);
    if (byStage.size() > MOST_STAGES) {
      byStage.remove(byStage.keySet().iterator().next());
    }
  }

  /** Nothing for a stage that wrote no file, or whose executors all lack the agent. */
  synchronized Optional<String> finish(long stage, boolean failed) {
    return Optional.ofNullable(byStage.remove(stage)).map(write -> summary(write, stage, failed));
  }

  private static String summary(Write write, long stage, boolean failed) {
    Tally tally = write.tally;
    StringJoiner line = new StringJoiner("; ");
    line.add(
        (failed ? "stage " + stage + " failed while it wrote " : "wrote ")
            + write.path
            + ": "
            + count(tally.written().rows(), "row")
            + " in "
            + count(tally.files(), "file")
            + ", "
            + count(tally.written().tasks(), "task"));
    if (!tally.routes().isEmpty()) {
      line.add(
          tally.routes().stream()
              .map(route -> route.name() + " (" + count(route.share().tasks(), "task") + ")")
              .collect(joining(", ", "patches: ", "")));
    }
    if (!tally.declines().isEmpty()) {
      line.add(
          tally.declines().stream()
              .map(why -> why.patch() + " (" + why.code() + ": " + why.example() + ")")
              .collect(joining(", ", "declined: ", "")));
    }
    if (tally.verified() > 0) {
      line.add("verified: " + count(tally.verified(), "task"));
    }
    if (tally.failed() > 0) {
      line.add("failed or killed: " + count(tally.failed(), "attempt"));
    }
    if (!tally.versions().equals(Set.of(Log.VERSION))) {
      line.add("executors have rowview " + String.join(", ", tally.versions()));
    }
    return line.toString();
  }
}
