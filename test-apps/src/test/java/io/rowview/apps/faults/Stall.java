package io.rowview.apps.faults;

import io.rowview.apps.fork.Build;
import io.rowview.apps.harness.Await;
import io.rowview.apps.harness.Await.Intervention;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Holds a task, in any process, for as long as a marker file exists. */
public final class Stall {
  private static final Path MARKER = Build.work().resolve("stalled");

  private Stall() {}

  /** Intervenes once a task has stalled, and then lets it go on. */
  public static CompletableFuture<Void> during(Intervention intervention) {
    return Await.meanwhile(
        () -> {
          try {
            Await.until("a task has stalled", () -> Files.exists(MARKER));
            intervention.run();
          } finally {
            release();
          }
        });
  }

  /** Returns whether a task had stalled. */
  public static boolean release() throws IOException {
    return Files.deleteIfExists(MARKER);
  }

  static void enter(BooleanSupplier givesUp) throws IOException {
    Files.writeString(MARKER, "");
    sleepUntil(() -> !Files.exists(MARKER) || givesUp.getAsBoolean());
  }

  /** Like a blocked socket, it ignores an interrupt and leaves the flag set. */
  static void sleepUntil(BooleanSupplier done) {
    boolean interrupted = false;
    while (!done.getAsBoolean()) {
      interrupted |= Thread.interrupted();
      LockSupport.parkNanos(1_000_000);
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
