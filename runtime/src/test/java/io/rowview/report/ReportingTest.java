package io.rowview.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportingTest {
  @Property(tries = 200, seed = "1")
  void anyTextSurvivesAsOneLine(@ForAll String text) {
    TaskReport report = report(text + "\"\r\n\\");

    assertThat(report.toJson()).hasLineCount(1);
    assertThat(TaskReport.parse(report.toJson())).contains(report);
  }

  @Test
  void noPartOfALinePassesForAReport() {
    String line = report("/table").toJson();

    for (int length = 0; length < line.length(); length++) {
      assertThat(TaskReport.parse(line.substring(0, length))).isEmpty();
    }
  }

  @Test
  void writersThatShareAFileDoNotMixTheirLines(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("report.jsonl");
    TaskReport report = report("x".repeat(20_000));
    Runnable executor = () -> IntStream.range(0, 50).forEach(i -> to(file).publish(() -> report));
    List<Thread> threads = IntStream.range(0, 8).mapToObj(i -> new Thread(executor)).toList();

    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }

    assertThat(Files.readAllLines(file)).hasSize(400).containsOnly(report.toJson());
  }

  @Test
  void aKilledTaskStillReports(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("report.jsonl");

    Thread.currentThread().interrupt();
    to(file).publish(() -> report("/table"));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(Files.readAllLines(file)).hasSize(1);
  }

  @Test
  void anUnwritableFileWarnsOnceAndFailsNoTask(@TempDir Path folder) {
    Path file = folder.resolve("missing/report.jsonl");
    ByteArrayOutputStream warnings = new ByteArrayOutputStream();
    PrintStream original = System.err;
    System.setErr(new PrintStream(warnings, true, UTF_8));
    try {
      to(file).publish(() -> report("/a"));
      to(file).publish(() -> report("/b"));
    } finally {
      System.setErr(original);
    }

    assertThat(warnings.toString(UTF_8)).containsOnlyOnce("WARNING").contains(file.toString());
  }

  private static Reporting to(Path file) {
    return new Reporting(Optional.of(file));
  }

  private static TaskReport report(String path) {
    return new TaskReport(
        "1.0",
        "2026-01-01T00:00:00Z",
        new TaskReport.Attempt("app", "7", 1, 2, 3, 4, 5),
        TaskReport.QUERY,
        "failed",
        "java.io.IOException",
        new TaskReport.Output(path, "uuid", "parquet", 6, 7, 8),
        List.of("views", "parquet"),
        Map.of("group", "key-type: " + path),
        true,
        true,
        true,
        Map.of("total", 9L),
        new TaskReport.Effect(1, Map.of("json", 3L), Map.of("csv", 4L), 10, 11),
        new TaskReport.Job(path, 13, 12, true),
        Optional.of(new TaskReport.Trial(true, 14, 15, "stream")));
  }

  @Test
  void aPipeWithoutAReaderHoldsNoTaskAndGetsItsLinesLater(@TempDir Path folder) throws Exception {
    Path pipe = folder.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();

    // More than the queue holds, and too many to wait for each.
    IntStream.range(0, 5000).forEach(task -> to(pipe).publish(() -> report("/" + task)));

    try (BufferedReader lines = Files.newBufferedReader(pipe)) {
      assertThat(lines.readLine()).isEqualTo(report("/0").toJson());
    }
  }
}
