package io.rowview.apps.fork;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.Failable;

/** A process that has ended, or was ended for taking too long. */
public record Finished(int exitCode, boolean hung, Path log) {
  private static final int QUOTED_CHARACTERS = 4000;

  /** The log also gets standard error, unless the command sends that elsewhere. */
  public static Finished run(ProcessBuilder command, Path log, Duration limit)
      throws IOException, InterruptedException {
    Process process =
        command
            .redirectErrorStream(command.redirectError().equals(ProcessBuilder.Redirect.PIPE))
            .redirectOutput(log.toFile())
            .start();
    boolean hung;
    try {
      hung = !process.waitFor(limit.toSeconds(), TimeUnit.SECONDS);
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
    return new Finished(process.waitFor(), hung, log);
  }

  static CompletableFuture<Finished> meanwhile(ProcessBuilder command, Path log, Duration limit) {
    return CompletableFuture.supplyAsync(
        Failable.asSupplier(() -> run(command, log, limit)), task -> new Thread(task).start());
  }

  public String output() throws IOException {
    return new String(Files.readAllBytes(log), UTF_8);
  }

  public void assertSucceeded() throws IOException {
    if (exitCode != 0) {
      String end = StringUtils.right(output(), QUOTED_CHARACTERS);
      String fate = hung ? "hung" : "exit code " + exitCode;
      throw new AssertionError("%s; the end of %s:%n%s".formatted(fate, log, end));
    }
  }
}
