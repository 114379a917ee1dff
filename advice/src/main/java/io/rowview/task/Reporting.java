package io.rowview.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.gate.Installation;
import io.rowview.gate.Log;
import io.rowview.report.TaskReport;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where reports go: the report file, and the Spark plugin. No fault here fails a task. */
public final class Reporting {
  private static volatile @Nullable Consumer<String> plugin;

  private Reporting() {}

  /** The plugin may have its own copy of our classes, so it gets each report as a line of JSON. */
  public static void subscribe(@Nullable Consumer<String> subscriber) {
    plugin = subscriber;
  }

  static void publish(Installation installation, Supplier<TaskReport> report) {
    Optional<Path> file = installation.settings().report();
    Consumer<String> subscriber = plugin;
    if (file.isEmpty() && subscriber == null) {
      return;
    }
    try {
      String line = report.get().toJson();
      file.ifPresent(path -> append(path, line));
      if (subscriber != null) {
        subscriber.accept(line);
      }
    } catch (RuntimeException | LinkageError failure) {
      Log.warnOnce("reporting", "cannot report a task: " + failure);
    }
  }

  /**
   * One write to a file in append mode, so that executors which share it do not mix their lines. A
   * stream, since a channel would close when a killed task's thread is interrupted.
   */
  private static void append(Path file, String line) {
    try (FileOutputStream stream = new FileOutputStream(file.toFile(), true)) {
      stream.write((line + "\n").getBytes(UTF_8));
    } catch (IOException unwritable) {
      Log.warnOnce(
          "report file", "cannot write the report, and tasks go on: " + unwritable.getMessage());
    }
  }
}
