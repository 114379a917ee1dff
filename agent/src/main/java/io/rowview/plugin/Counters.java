package io.rowview.plugin;

import com.codahale.metrics.Counter;
import com.codahale.metrics.MetricRegistry;
import io.rowview.matrix.Patch;
import io.rowview.report.TaskReport;
import io.rowview.summary.Remedies;
import io.rowview.summary.Tally;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counters for Spark's metrics system. All exist from the start, since Spark looks only once. */
final class Counters {
  private final Map<String, Counter> counters = new HashMap<>();

  Counters() {
    List<String> names =
        new ArrayList<>(
            List.of(
                "tasks",
                "failedTasks",
                "verifiedTasks",
                "files",
                "bytes",
                "rows",
                "rows.stock",
                "rows.stockEncoder",
                "cpuMillis",
                "estimatedSavingMillis"));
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
    if (!task.succeeded()) {
      add("failedTasks", 1);
      return;
    }
    long rows = task.output().rows();
    add("tasks", 1);
    add("verifiedTasks", task.verify() ? 1 : 0);
    add("files", task.output().files());
    add("bytes", task.output().bytes());
    add("rows", rows);
    add("rows.stock", task.patches().isEmpty() ? rows : 0);
    add("rows.stockEncoder", task.effect().stockEncoderRows());
    add("cpuMillis", task.effect().cpuMillis());
    add("estimatedSavingMillis", task.effect().estimatedSavingMillis());
    task.patches().forEach(patch -> add("rows." + patch, rows));
    task.declined().values().stream()
        .map(Tally::codeOf)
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
