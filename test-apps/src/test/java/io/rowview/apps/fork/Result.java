package io.rowview.apps.fork;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.platform.engine.TestExecutionResult.Status;
import org.opentest4j.TestAbortedException;

/** How one scenario ended in a forked JVM. Each is a line of JSON, so that a crash loses none. */
record Result(String name, Status status, String detail) {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String FILE = "results.jsonl";

  void appendTo(Path work) throws IOException {
    JsonNode line = JSON.createArrayNode().add(name).add(status.name()).add(detail);
    Files.writeString(
        work.resolve(FILE), line + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  static List<Result> readAll(Path work) throws IOException {
    List<Result> results = new ArrayList<>();
    if (Files.exists(work.resolve(FILE))) {
      for (String line : Files.readAllLines(work.resolve(FILE))) {
        JsonNode json = JSON.readTree(line);
        Status status = Status.valueOf(json.get(1).asText());
        results.add(new Result(json.get(0).asText(), status, json.get(2).asText()));
      }
    }
    return results;
  }

  DynamicTest replay(Path work) {
    return DynamicTest.dynamicTest(
        name,
        () -> {
          switch (status) {
            case SUCCESSFUL -> {}
            case ABORTED -> throw new TestAbortedException(detail);
            case FAILED -> throw new AssertionError("%s, in %s:%n%s".formatted(name, work, detail));
          }
        });
  }
}
