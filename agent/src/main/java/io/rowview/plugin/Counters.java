package io.rowview.plugin;

import static java.util.Map.entry;

import com.codahale.metrics.Counter;
import com.codahale.metrics.MetricRegistry;
import io.rowview.matrix.Patch;
import io.rowview.report.TaskReport;
import io.rowview.summary.Losses;
import io.rowview.summary.Remedies;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Counters for Spark's metrics system. All exist from the start, since Spark looks only once. */
final class Counters {
  /** What a task that has succeeded adds to each of these counters. */
  private static final Map<String, ToLongFunction<TaskReport>> SUMS =
      Map.ofEntries(
          entry("tasks", task -> 1),
          entry("verifiedTasks", task -> task.verify() ? 1 : 0),
          entry("files", task -> task.output().files()),
          entry("bytes", task -> task.output().bytes()),
          entry("rows", task -> task.output().rows()),
          entry("rows.stock", task -> task.patches().isEmpty() ? task.output().rows() : 0),
          entry("rows.stockEncoder", task -> task.effect().stockEncoderRows()),
          entry("cpuMillis", task -> task.effect().cpuMillis()),
          entry("estimatedSavingMillis", task -> task.effect().estimatedSavingMillis()));

  private final Map<String, Counter> counters = new HashMap<>();

  Counters() {
    List<String> names = new ArrayList<>(SUMS.keySet());
    names.addAll(List.of("failedTasks", "mismatchedTasks"));
    for (Patch patch : Patch.values()) {
      if (patch.kind() != Patch.Kind.STANDALONE) {
        names.add("rows." + patch.id());
      }
    }
    Remedies.codes().forEach(code -> names.add("declined." + code));
    names.forEach(name -> counters.put(name, new Counter()));
  }

  void registerWith(MetricRegistry registry) {
    counters.forEach(registry::register);
  }

  void add(TaskReport task) {
    add("mismatchedTasks", task.mismatch() ? 1 : 0);
    if (!task.isWrite()) {
      return;
    } else if (!task.succeeded()) {
      add("failedTasks", 1);
      return;
    }
    SUMS.forEach((name, amount) -> add(name, amount.applyAsLong(task)));
    task.patches().forEach(patch -> add("rows." + patch, task.output().rows()));
    task.declined().values().stream()
        .map(Losses::codeOf)
        .distinct()
        .forEach(code -> add("declined." + code, 1));
  }

  /** An executor with a later version of rowview may name a patch or a code that has no counter. */
  private void add(String name, long amount) {
    Counter counter = counters.get(name);
    if (counter != null) {
      counter.inc(amount);
    }
  }
}
