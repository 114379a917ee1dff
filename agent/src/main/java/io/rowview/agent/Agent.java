package io.rowview.agent;

import io.rowview.runtime.Installation;
import io.rowview.runtime.Log;
import io.rowview.runtime.Settings;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads the arguments and starts to watch for Spark. A JVM without Spark does no more than this.
 */
public final class Agent {
  /** A system property with the arguments, good or bad, for a plugin in any class loader to see. */
  public static final String STARTED = "rowview.started";

  /** The class that leads from a gate to its entry. Spark's own class loader has it. */
  public static final String GATES = "io.rowview.advice.gate.Gates";

  private static @Nullable LibraryWatcher watcher;
  private static Settings settings = Settings.DEFAULT;
  private static boolean stock;

  private Agent() {}

  /** If the jar is listed twice there is one agent, and later arguments apply on top of earlier. */
  public static synchronized void start(String arguments, Instrumentation instrumentation) {
    System.setProperty(STARTED, arguments);
    if (watcher != null) {
      watcher.stop();
    }
    try {
      settings = settings.withArguments(arguments);
    } catch (IllegalArgumentException bad) {
      Log.warn(bad.getMessage() + ". Every patch is off, and Spark runs stock.");
      stock = true;
    }
    if (!stock) {
      // A method reference would load its class in every JVM, also in one without Spark.
      watcher = new LibraryWatcher(() -> WritePathLoader.catalog(), settings, instrumentation);
      watcher.start();
    }
  }

  /** Comes before {@link #start}, whose arguments may name another. */
  public static synchronized void useMatrix(Path file) {
    settings = settings.withMatrix(Optional.of(file));
  }

  /** What has been applied to the Spark of this class loader. */
  public static synchronized Optional<Installation> installationOf(ClassLoader spark) {
    return watcher == null ? Optional.empty() : watcher.installationOf(spark);
  }
}
