package io.rowview.report;

import io.rowview.runtime.Log;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where one Spark's reports go: the report file, and the Spark plugin. No fault here fails a task.
 */
public final class Reporting {
  private static final Map<Path, ReportFile> FILES = new ConcurrentHashMap<>();
  private final Optional<Path> file;
  private volatile @Nullable Consumer<String> plugin;

  public Reporting(Optional<Path> file) {
    this.file = file;
  }

  /** The plugin may have its own copy of our classes, so it gets each report as a line of JSON. */
  public void subscribe(@Nullable Consumer<String> subscriber) {
    plugin = subscriber;
  }

  public void publish(Supplier<TaskReport> report) {
    Consumer<String> subscriber = plugin;
    if (file.isEmpty() && subscriber == null) {
      return;
    }
    try {
      String line = report.get().toJson();
      file.ifPresent(path -> FILES.computeIfAbsent(path, ReportFile::new).append(line));
      if (subscriber != null) {
        subscriber.accept(line);
      }
    } catch (RuntimeException | LinkageError failure) {
      Log.warnOnce("reporting", "cannot report a task: " + failure);
    }
  }
}
