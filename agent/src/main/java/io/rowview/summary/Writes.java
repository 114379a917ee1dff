package io.rowview.summary;

import io.rowview.report.TaskReport;
import io.rowview.runtime.Log;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The writes under way in one application. Each is a stage. */
public final class Writes {
  /** A task that outlives its stage leaves an entry that nothing else would remove. */
  private static final int MOST_STAGES = 1000;

  /** A stage that has ended, and its tasks. */
  public record Write(long stage, boolean failed, String path, Tally tally) {
    /** For the driver's log. */
    public String line() {
      List<String> sentences = new ArrayList<>();
      sentences.add(
          (failed ? "stage " + stage + " failed while it wrote " : "wrote ")
              + path
              + ": "
              + Sentences.amounts(tally)
              + ".");
      sentences.add(Sentences.saving(tally));
      sentences.addAll(Sentences.details(tally));
      if (!tally.versions().equals(Set.of(Log.VERSION))) {
        sentences.add("The executors have rowview " + String.join(", ", tally.versions()) + ".");
      }
      return String.join(" ", sentences);
    }
  }

  private record Begun(String path, Tally tally) {}

  private final Map<Long, Begun> byStage = new LinkedHashMap<>();

  public synchronized void add(TaskReport task) {
    byStage
        .computeIfAbsent(
            task.attempt().stage(), unused -> new Begun(task.output().path(), new Tally()))
        .tally
        .add(task);
    if (byStage.size() > MOST_STAGES) {
      byStage.remove(byStage.keySet().iterator().next());
    }
  }

  /** Nothing for a stage that wrote no file, or whose executors all lack the agent. */
  public synchronized Optional<Write> finish(long stage, boolean failed) {
    return Optional.ofNullable(byStage.remove(stage))
        .map(begun -> new Write(stage, failed, begun.path, begun.tally));
  }
}
