package io.rowview.apps.harness;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Waits for what another thread or process does. */
public final class Await {
  private static final Duration HUNG_AFTER = Duration.ofMinutes(1);

  /** What a test does while a write runs. */
  public interface Intervention {
    void run() throws Exception;
  }

  private Await() {}

  public static void until(String what, Callable<Boolean> condition) {
    Instant deadline = Instant.now().plus(HUNG_AFTER);
    try {
      while (!condition.call()) {
        if (Instant.now().isAfter(deadline)) {
          throw new AssertionError("waited in vain until " + what);
        }
        Thread.sleep(2);
      }
    } catch (Exception e) {
      ExceptionUtils.rethrow(e);
    }
  }

  /** Join the result, to see whether the intervention failed. */
  public static CompletableFuture<Void> meanwhile(Intervention intervention) {
    return CompletableFuture.runAsync(
        () -> {
          try {
            intervention.run();
          } catch (Exception e) {
            ExceptionUtils.rethrow(e);
          }
        },
        task -> new Thread(task, "intervention").start());
  }
}
