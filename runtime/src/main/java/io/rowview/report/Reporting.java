package io.rowview.report;

import io.rowview.runtime.Installation;
import io.rowview.runtime.Log;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where reports go: the report file, and the Spark plugin. No fault here fails a task. */
public final class Reporting {
  private static final Map<Path, ReportFile> FILES = new ConcurrentHashMap<>();
  private static volatile @Nullable Consumer<String> plugin;

  private Reporting() {}

  /** The plugin may have its own copy of our classes, so it gets each report as a line of JSON. */
  public static void subscribe(@Nullable Consumer<String> subscriber) {
    plugin = subscriber;
  }

  public static void publish(Installation installation, Supplier<TaskReport> report) {
    Optional<Path> file = installation.settings().report();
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
