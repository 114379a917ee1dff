package io.rowview.cli;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.rowview.Reports;
import io.rowview.logs.ReportLines;
import io.rowview.report.TaskReport;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReportCommandTest {
  private static final String LINES =
      Stream.of(
              Reports.fast(0, 6000),
              Reports.declined(1, 500, "v2-pages: parquet.writer.version"),
              Reports.declined(1, 500, "v2-pages: parquet.writer.version"),
              Reports.declined(2, 3000, "unmatched-codec: LZ4"),
              Reports.failed(0, 99))
          .map(TaskReport::toJson)
          .collect(Collectors.joining("\n", "", "\n"));

  @TempDir private Path folder;

  @Test
  void givesSharesAndRanksReasonsByTheRowsTheyCost() throws IOException {
    assertThat(Run.of("report", file(LINES.getBytes(UTF_8))).out())
        .contains("4 tasks wrote 10,000 rows in 4 files", "Not counted: 1 failed or killed attempt")
        .containsPattern("views\\+parquet +batches +1 +6,000 +60.0%")
        .containsPattern("stock +rows +3 +4,000 +40.0%")
        .contains("took 10.0 s of CPU time, and rowview saved an estimated 18.0 s")
        .contains("Spark's own encoders wrote 4,000 rows")
        .startsWith("What you can change")
        .containsSubsequence(
            "Parquet encoding for 3,000 rows (30.0%)",
            "unmatched-codec",
            "Upgrade rowview on the executors",
            "Parquet encoding for 1,000 rows (10.0%)",
            "In all");
  }

  @Test
  void putsWhatCannotBeChangedLast() throws IOException {
    String line = Reports.declined(0, 9, "custom-write-support: x").toJson();

    assertThat(Run.of("report", file(line.getBytes(UTF_8))).out())
        .startsWith("In all")
        .contains("with nothing to change");
  }

  @ParameterizedTest
  @CsvSource({"table, file:/table0, 3", "application, app, 1", "Day, 2026-01-01, 1"})
  void groups(String by, String first, int count) throws IOException {
    file(LINES.getBytes(UTF_8));

    JsonArray groups =
        Run.of("report", "--json", "--by", by, folder.toString()).json().getAsJsonArray("groups");

    assertThat(groups).hasSize(count);
    assertThat(groups.get(0).getAsJsonObject().get(by.toLowerCase(Locale.ROOT)).getAsString())
        .isEqualTo(first);
  }

  @Test
  void findsATaskInAnEventLogAndCountsItOnceBesideItsReportLine() throws IOException {
    String task = Reports.fast(0, 6000).toJson();
    EventLog log =
        new EventLog("app").add("io.rowview.event.WriteTaskEvent", Map.of("report", task));
    Files.writeString(folder.resolve("app"), log.text());
    assertThat(Run.of("report", "--json", folder.toString()).json().get("rows").getAsLong())
        .isEqualTo(6000);

    file(task.getBytes(UTF_8));
    assertThat(Run.of("report", "--html", folder.toString()).out())
        .contains("1 task wrote 6,000 rows", "<svg");
  }

  @Test
  void leavesOutATaskThatWroteNoFile() throws IOException {
    String query = Reports.fast(9, 0).toJson().replaceFirst("\\{", "{\"kind\":\"query\",");

    assertThat(summary((query + "\n" + LINES).getBytes(UTF_8)))
        .isEqualTo(summary(LINES.getBytes(UTF_8)));
  }

  @Test
  void readsAFileTheSameHoweverItWasSaved() throws IOException {
    JsonObject expected = summary(LINES.getBytes(UTF_8));

    assertThat(expected.get("rows").getAsLong()).isEqualTo(10_000);
    assertThat(summary(("\uFEFF" + LINES.replace("\n", "\r\n \r\n")).getBytes(UTF_8)))
        .isEqualTo(expected);
    assertThat(summary(("\uFEFF" + LINES).getBytes(UTF_16LE))).isEqualTo(expected);
    assertThat(summary(LINES.strip().getBytes(UTF_8))).isEqualTo(expected);
    assertThat(summary(gzip(LINES))).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"format\":1,\"patches\":[\"par",
        "26/01/01 INFO Executor: Finished task",
        "[]",
        "{\"format\":2,\"patches\":[],\"declined\":{},\"rows\":1}",
        "{\"patches\":[],\"declined\":{},\"rows\":-1}",
        "{\"patches\":[],\"declined\":{},\"rows\":1e999999999}",
        "{\"patches\":[null],\"declined\":{},\"rows\":1}"
      })
  void countsAndSkipsALineThatIsNoReport(String line) throws IOException {
    JsonObject summary = summary((line + "\n" + LINES).getBytes(UTF_8));

    assertThat(summary.get("malformedLines").getAsLong()).isOne();
    assertThat(summary.get("rows").getAsLong()).isEqualTo(10_000);
  }

  @Test
  void countsAndSkipsOversizedAndDeeplyNestedLines() throws IOException {
    String junk = "x".repeat(3 * ReportLines.LONGEST_LINE) + "\n" + "[".repeat(100_000) + "\n";

    JsonObject summary = summary((junk + LINES).getBytes(UTF_8));

    assertThat(summary.get("oversizedLines").getAsLong()).isOne();
    assertThat(summary.get("malformedLines").getAsLong()).isOne();
    assertThat(summary.get("tasks").getAsLong()).isEqualTo(4);
  }

  @Test
  void keepsWhatATornArchiveHolds() throws IOException {
    byte[] archive =
        gzip(
            Stream.generate(() -> Reports.fast(0, 1).toJson() + "\n")
                .limit(8000)
                .collect(Collectors.joining()));

    JsonObject summary = summary(Arrays.copyOf(archive, archive.length / 2));

    assertThat(summary.get("tasks").getAsLong()).isBetween(1L, 7999L);
    assertThat(summary.get("malformedLines").getAsLong()).isOne();
  }

  @Test
  void printsOtherPeoplesTextAsText() throws IOException {
    String line = Reports.declined(0, 1, "unsupported-type: \u001b[2J\nforged").toJson();

    assertThat(Run.of("report", file(line.getBytes(UTF_8))).out())
        .contains("\\u001b[2J\\u000aforged");
  }

  @Test
  void jsonIsAsciiAndLosesNoText() throws IOException {
    byte[] line = Reports.declined(0, 1, "key-type: é😀$1").toJson().getBytes(UTF_8);

    assertThat(Run.of("report", "--json", file(line)).out()).isASCII();
    assertThat(summary(line).toString()).contains("é😀$1");
  }

  @Test
  void rejectsAMissingFileAndAFileWithoutReports() throws IOException {
    Run.of("report", "missing.jsonl").assertBadUsage("cannot read missing.jsonl");
    Run.of("report", file("a,b\n1,2\n".getBytes(UTF_8)))
        .assertBadUsage("Skipped 2 torn or foreign lines");
    Run.of("report").assertBadUsage("FILE");
  }

  @Test
  void anEmptyFileHasNoTasks() throws IOException {
    assertThat(summary(new byte[0]).get("tasks").getAsLong()).isZero();
  }

  private JsonObject summary(byte[] content) throws IOException {
    return Run.of("report", "--json", file(content)).json();
  }

  private String file(byte[] content) throws IOException {
    return Files.write(folder.resolve("report.jsonl"), content).toString();
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream stream = new GZIPOutputStream(bytes)) {
      stream.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
