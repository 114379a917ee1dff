package io.rowview.cli;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.rowview.Reports;
import io.rowview.report.TaskReport;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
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

  private record Result(int exit, String out, String err) {}

  @TempDir private Path folder;

  @Test
  void givesSharesAndRanksReasonsByTheRowsTheyCost() throws IOException {
    assertThat(run("report", file(LINES.getBytes(UTF_8))).out)
        .contains("4 tasks wrote 10,000 rows in 4 files", "Failed or killed, and left out: 1")
        .containsPattern("views\\+parquet from batches +6,000 +60.0% +1 +25.0%")
        .containsPattern("stock +4,000 +40.0% +3 +75.0%")
        .containsSubsequence(
            "parquet declined 3,000 rows (30.0%) in 1 task: unmatched-codec",
            "To change: Upgrade the executors",
            "parquet declined 1,000 rows (10.0%) in 2 tasks: v2-pages");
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
    String junk = "x".repeat(3 * ReportReader.LONGEST_LINE) + "\n" + "[".repeat(100_000) + "\n";

    JsonObject summary = summary((junk + LINES).getBytes(UTF_8));

    assertThat(summary.get("oversizedLines").getAsLong()).isOne();
    assertThat(summary.get("malformedLines").getAsLong()).isOne();
    assertThat(summary.get("tasks").getAsLong()).isEqualTo(4);
  }

  @Test
  void keepsWhatATornArchiveHolds() throws IOException {
    byte[] archive = gzip(LINES.repeat(2000));

    JsonObject summary = summary(Arrays.copyOf(archive, archive.length / 2));

    assertThat(summary.get("tasks").getAsLong()).isBetween(1L, 7999L);
    assertThat(summary.get("malformedLines").getAsLong()).isOne();
  }

  @Test
  void printsOtherPeoplesTextAsText() throws IOException {
    String line = Reports.declined(0, 1, "unsupported-type: \u001b[2J\nforged").toJson();

    assertThat(run("report", file(line.getBytes(UTF_8))).out).contains("\\u001b[2J\\u000aforged");
  }

  @Test
  void jsonIsAsciiAndLosesNoText() throws IOException {
    byte[] line = Reports.declined(0, 1, "key-type: é😀$1").toJson().getBytes(UTF_8);

    assertThat(run("report", "--json", file(line)).out).isASCII();
    assertThat(summary(line).toString()).contains("é😀$1");
  }

  @Test
  void rejectsAMissingFileAFolderAndAFileWithoutReports() throws IOException {
    assertBadUsage(run("report", "missing.jsonl"), "cannot read missing.jsonl");
    assertBadUsage(run("report", folder.toString()), "cannot read " + folder);
    assertBadUsage(run("report", file("a,b\n1,2\n".getBytes(UTF_8))), "no task in 2 lines");
    assertBadUsage(run("report"), "FILE");
  }

  @Test
  void anEmptyFileHasNoTasks() throws IOException {
    assertThat(summary(new byte[0]).get("tasks").getAsLong()).isZero();
  }

  private static void assertBadUsage(Result result, String message) {
    assertThat(result.exit).isEqualTo(Main.BAD_USAGE);
    assertThat(result.err).contains(message).doesNotContain("Exception");
  }

  private JsonObject summary(byte[] content) throws IOException {
    Result result = run("report", "--json", file(content));
    assertThat(result.exit).as(result.err).isZero();
    return JsonParser.parseString(result.out).getAsJsonObject();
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

  private static Result run(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exit =
        Main.commandLine()
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute(arguments);
    return new Result(exit, out.toString(), err.toString());
  }
}
