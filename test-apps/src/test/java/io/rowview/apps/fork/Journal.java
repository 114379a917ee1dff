package io.rowview.apps.fork;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.junit.jupiter.api.DynamicTest;
import org.junit.platform.engine.TestExecutionResult;
import org.opentest4j.TestAbortedException;

/**
 * The file through which a forked JVM's scenarios become tests of the outer run. Each has one line
 * for its start and one for its end. The outer test waits for the second, and so takes as long.
 */
final class Journal {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String FILE = "journal.jsonl";
  private static final long POLL_MILLIS = 10;

  private final Path work;
  private final InputStream in;
  private int scenarios;

  /** Begins an empty journal, for a JVM that is yet to start in this folder. */
  Journal(Path work) throws IOException {
    this.work = work;
    this.in = Files.newInputStream(Files.createFile(work.resolve(FILE)));
  }

  static void started(String scenario) {
    append(scenario);
  }

  static void finished(TestExecutionResult result) {
    append(
        result.getStatus().name(),
        result.getThrowable().map(ExceptionUtils::getStackTrace).orElse(""));
  }

  private static void append(String... fields) {
    try {
      Files.writeString(
          Build.work().resolve(FILE), JSON.valueToTree(List.of(fields)) + "\n", APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Each test must have run before the next is asked for. */
  Stream<DynamicTest> follow(Future<?> jvm) {
    return Stream.generate(() -> nextLine(jvm))
        .takeWhile(Optional::isPresent)
        .map(start -> start.orElseThrow().get(0).asText())
        .map(name -> dynamicTest(name, () -> awaitEnd(name, jvm)))
        .onClose(() -> IOUtils.closeQuietly(in));
  }

  int scenarios() {
    return scenarios;
  }

  private void awaitEnd(String name, Future<?> jvm) {
    scenarios++;
    String where = name + ", in " + work;
    JsonNode end = nextLine(jvm).orElseThrow(() -> new AssertionError("the JVM ended at " + where));
    String detail = end.get(1).asText();
    switch (TestExecutionResult.Status.valueOf(end.get(0).asText())) {
      case SUCCESSFUL -> {}
      case ABORTED -> throw new TestAbortedException(detail.lines().findFirst().orElse(""));
      case FAILED -> throw new AssertionError(where + ":\n" + detail);
    }
  }

  /** Waits for a whole line, or for the JVM to end without one. */
  private Optional<JsonNode> nextLine(Future<?> jvm) {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    try {
      while (true) {
        boolean ended = jvm.isDone();
        int next = in.read();
        if (next == '\n') {
          return Optional.of(JSON.readTree(line.toString(UTF_8)));
        } else if (next >= 0) {
          line.write(next);
        } else if (ended) {
          return Optional.empty();
        } else {
          Thread.sleep(POLL_MILLIS);
        }
      }
    } catch (IOException | InterruptedException e) {
      throw new AssertionError("cannot follow " + work, e);
    }
  }
}
