package io.rowview.apps.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.apps.fork.Build;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.SparkPlugin;

/** A Spark plugin that puts a {@link TaskWatch} on every task, and collects what they object to. */
public final class Watchdog implements SparkPlugin {
  private static final Path BREACHES = Build.work().resolve("breaches");

  public static void assertNoBreach() throws IOException {
    if (Files.exists(BREACHES)) {
      String breaches = Files.readString(BREACHES);
      Files.delete(BREACHES);
      throw new AssertionError(StringUtils.abbreviate(breaches, 6000));
    }
  }

  /** A breach goes to a file: an exception could be swallowed, or lost behind a planted one. */
  static void require(boolean holds, String rule) {
    if (holds) {
      return;
    }
    String where = rule + ", on " + Thread.currentThread().getName();
    try (OutputStream out = new FileOutputStream(BREACHES.toFile(), true)) {
      out.write(ExceptionUtils.getStackTrace(new AssertionError(where)).getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public DriverPlugin driverPlugin() {
    return null;
  }

  @Override
  public ExecutorPlugin executorPlugin() {
    return new ExecutorPlugin() {
      @Override
      public void onTaskStart() {
        TaskWatch.start();
      }
    };
  }
}
