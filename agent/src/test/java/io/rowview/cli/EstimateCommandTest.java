package io.rowview.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import io.rowview.estimate.EventLogs;
import io.rowview.logs.LineSink;
import io.rowview.logs.Logs;
import io.rowview.matrix.Cost;
import io.rowview.matrix.Patch;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.apache.commons.io.FileUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.io.CompressionCodec$;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EstimateCommandTest {
  private static final EventLog LOG =
      new EventLog("app-1")
          .write("s3a://lake/small", "Parquet", 300)
          .write("s3a://lake/large", "Parquet", 900)
          .write("s3a://lake/large", "CSV", 900)
          .write("s3a://lake/lines", "Text", 5000);

  @TempDir private Path folder;

  @Test
  void ranksTablesAndSaysWhatStaysStock() throws IOException {
    assertThat(Run.of("estimate", file("app", LOG.text())).out())
        .contains("1 application took 7.1 s", "nightly (app-1)", "Written by nightly.")
        .containsSubsequence(
            "By table",
            "s3a://lake/large",
            "s3a://lake/small",
            "s3a://lake/lines",
            "5.0 s would stay as it is, because rowview has no encoder for its format");
  }

  @ParameterizedTest
  @CsvSource({
    "3.4.4, 17.0.1, none, old-spark",
    "3.5.1, 1.8.0_402, none, old-java",
    "4.1.4, 21, -javaagent:rowview.jar, has-rowview"
  })
  void promisesNothingWhereItWouldNotRun(String spark, String java, String options, String code)
      throws IOException {
    EventLog log =
        new EventLog("app", spark, java, Map.of("spark.executor.extraJavaOptions", options));

    JsonObject estimate = estimate(file("app", log.write("/t", "Parquet", 800).text()));

    assertThat(estimate.get("mostSavingMillis").getAsLong()).isZero();
    assertThat(estimate.getAsJsonObject("stockCpuMillis").get(code).getAsLong()).isEqualTo(800);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Parquet", "ORC", "CSV", "JSON", "Avro"})
  void findsASavingInEachFormatThatHasAnEncoder(String format) throws IOException {
    JsonObject estimate =
        estimate(file("app", new EventLog("app").write("/t", format, 800).text()));

    assertThat(estimate.get("estimatedSavingMillis").getAsLong()).isPositive();
    assertThat(estimate.getAsJsonObject("stockCpuMillis").keySet()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json"})
  void findsMoreToSaveInTextThatItParsesThanInXml(String format) throws IOException {
    EventLog parsed = new EventLog("app").scanning(format).write("/t", "Parquet", 800);
    EventLog xml = new EventLog("app").scanning("xml").write("/t", "Parquet", 800);

    assertThat(estimate(file("parsed", parsed.text())).get("estimatedSavingMillis").getAsLong())
        .isGreaterThan(estimate(file("xml", xml.text())).get("estimatedSavingMillis").getAsLong());
  }

  @Test
  void addsTheMapStageInFrontOfAWrite() throws IOException {
    JsonObject alone =
        estimate(file("alone", new EventLog("a").write("/t", "Parquet", 800).text()));
    JsonObject shuffled =
        estimate(
            file("shuffled", new EventLog("a").shuffling(400).write("/t", "Parquet", 800).text()));

    Cost ofAByte = Patch.SHUFFLE.costs().get(0);
    assertThat(shuffled.get("writeCpuMillis").getAsLong()).isEqualTo(1200);
    assertThat(
            shuffled.get("estimatedSavingMillis").getAsLong()
                - alone.get("estimatedSavingMillis").getAsLong())
        .isCloseTo(Math.round(EventLog.SHUFFLED_BYTES * ofAByte.saved() / 1e6), within(1L));
  }

  @Test
  void doesNotCountTheTimeOfAUdfAsSaved() throws IOException {
    EventLog log = new EventLog("app").write("/t", "Parquet", 600_000, "Project [score(a#1)]");

    JsonObject estimate = estimate(file("app", log.text()));

    assertThat(estimate.get("estimatedSavingMillis").getAsLong()).isBetween(1L, 6000L);
    assertThat(estimate.get("otherWork").toString()).isEqualTo("[\"score\"]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"lz4", "lzf", "snappy", "zstd"})
  void readsSparksCodecsAndKeepsWhatATornFileHolds(String codec) throws IOException {
    EventLog log = new EventLog("app");
    IntStream.range(0, 2000).forEach(table -> log.write("/t" + table, "Parquet", 100));
    Path packed = folder.resolve("app." + codec + ".inprogress");
    try (OutputStream stream =
        CompressionCodec$.MODULE$
            .createCodec(new SparkConf(), codec)
            .compressedContinuousOutputStream(Files.newOutputStream(packed))) {
      for (String line : log.lines) {
        stream.write((line + "\n").getBytes(UTF_8));
        stream.flush();
      }
    }
    assertThat(estimate(packed.toString())).isEqualTo(estimate(file("plain", log.text())));

    byte[] bytes = Files.readAllBytes(packed);
    Files.write(packed, Arrays.copyOf(bytes, bytes.length / 2 + 1));
    assertThat(estimate(packed.toString()).get("cpuMillis").getAsLong()).isBetween(1L, 199_999L);
  }

  @Test
  void readsFoldersZipsAndJoinedLogsAndCountsEachApplicationOnce() throws IOException {
    String other = new EventLog("app-2").write("/t", "ORC", 400).text();
    JsonObject expected = estimate(file("a", LOG.text()), file("b", other));
    assertThat(expected.getAsJsonArray("applications")).hasSize(2);
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(folder.resolve("a.zip")))) {
      zip.putNextEntry(new ZipEntry("app-1"));
      zip.write(LOG.text().getBytes(UTF_8));
    }
    file(".a.crc", "crc");

    assertThat(estimate(folder.resolve("a.zip").toString(), file("b", other))).isEqualTo(expected);
    assertThat(estimate(folder.toString())).isEqualTo(expected);
    assertThat(estimate(file("joined", LOG.text() + other))).isEqualTo(expected);
    assertThat(estimate(file("dos", "\uFEFF" + (LOG.text() + other).replace("\n", "\r\n"))))
        .isEqualTo(expected);
  }

  @Test
  void countsAndSkipsTornAndOversizedLines() throws IOException {
    String junk =
        LOG.lines.get(3).substring(0, 120)
            + "\n{\"Event\":\"SparkListenerStageCompleted\",\"Stage Info\":"
            + "[".repeat(100_000)
            + "}\n"
            + "x".repeat(EventLogs.LONGEST_LINE + 1);

    JsonObject estimate = estimate(file("app", LOG.text() + junk));

    assertThat(estimate.get("malformedLines").getAsLong()).isEqualTo(2);
    assertThat(estimate.get("oversizedLines").getAsLong()).isOne();
    assertThat(estimate.get("cpuMillis").getAsLong()).isEqualTo(7100);
  }

  @Test
  void thePageKeepsTextAsTextAndLoadsNothing() throws IOException {
    EventLog log = new EventLog("app").write("/<script>\"é", "Parquet", 800);

    assertThat(Run.of("estimate", "--html", file("app", log.text())).out())
        .contains("<svg", "/&lt;script&gt;&quot;&#233;")
        .containsOnlyOnce("<script")
        .doesNotContain(" src=", "href=");
  }

  @Test
  void leavesOutAWriteThatFailed() throws IOException {
    EventLog log =
        new EventLog("app").write("/a", "Parquet", 800).failing().write("/b", "Parquet", 900);

    JsonObject estimate = estimate(file("app", log.text()));

    assertThat(estimate.get("cpuMillis").getAsLong()).isEqualTo(1700);
    assertThat(estimate.get("writeCpuMillis").getAsLong()).isEqualTo(800);
  }

  @Test
  void estimatesForAJobWhoseAgentNeverStarted() throws IOException {
    EventLog log =
        new EventLog("app", "4.1.4", "17", Map.of("spark.plugins", "io.rowview.RowviewPlugin"));

    assertThat(
            estimate(file("app", log.write("/t", "Parquet", 800).text()))
                .get("estimatedSavingMillis")
                .getAsLong())
        .isPositive();
  }

  @Test
  void readsDatabricksRolledLogAsOneApplicationThatSavesNothing() throws IOException {
    String start = "{\"Event\":\"DBCEventLoggingListenerMetadata\",\"Spark Version\":\"3.5.0\"}\n";
    List<String> lines = LOG.lines;
    file("eventlog-2026-01-01--09-00", start + String.join("\n", lines.subList(1, 5)));
    file("eventlog-2026-01-01--10-00", start + String.join("\n", lines.subList(5, 9)));
    file("eventlog", start + String.join("\n", lines.subList(9, lines.size())));

    JsonObject estimate = estimate(folder.toString());

    assertThat(estimate.getAsJsonArray("applications")).hasSize(1);
    assertThat(estimate.get("stockCpuMillis").toString()).isEqualTo("{\"databricks\":7100}");
    assertThat(estimate.get("mostSavingMillis").getAsLong()).isZero();
  }

  @Test
  void readsAPlanOfAnyDepth() throws IOException {
    String project = "{\"nodeName\":\"Project\",\"children\":[";
    String log = new EventLog("app").write("/t", "Parquet", 800, "Filter x").text();
    String deep =
        log.replaceFirst(
            "\\{[^{}]*\"nodeName\":\"Scan parquet \"[^{}]*\\}",
            project.repeat(5000) + "$0" + "]}".repeat(5000));

    assertThat(deep.length()).isGreaterThan(100_000);
    assertThat(estimate(file("deep", deep))).isEqualTo(estimate(file("flat", log)));
  }

  @Test
  void aTypeIsNoCostlyWork() throws IOException {
    EventLog log =
        new EventLog("app")
            .write(
                "/t",
                "Parquet",
                800,
                "Project [from_json(StructType(StructField(a,ArrayType(DecimalType(9,2),true),true)), Some(UTC))]");

    assertThat(estimate(file("app", log.text())).get("otherWork").toString())
        .isEqualTo("[\"from_json\"]");
  }

  @Test
  void givesAFolderOneNameHoweverItWasTyped() throws IOException {
    EventLog log = new EventLog("app");
    List.of("/x", "file:/x", "file:///x/").forEach(path -> log.write(path, "Parquet", 80));

    assertThat(estimate(file("app", log.text())).getAsJsonArray("tables"))
        .map(table -> table.getAsJsonObject().get("table").getAsString())
        .containsExactly("file:/x");
  }

  @Test
  void namesAFileThatItCannotReadAndReadsTheOthers() throws IOException {
    file("app", LOG.text());
    file("broken.zstd", "this is no zstd");
    file("broken.zip", "nor is this a zip");
    file("notes.txt", "a remark");

    assertThat(Run.of("estimate", folder.toString()).out())
        .contains(
            "took 7.1 s",
            "broken.zstd: it is damaged",
            "broken.zip: ",
            "notes.txt: none of its lines");
    assertThat(estimate(folder.toString()).getAsJsonObject("unreadableFiles").size()).isEqualTo(3);
  }

  @Test
  void followsALiveLogThatIsRenamedWhileOthersAreRead() throws IOException {
    file("a", "first");
    Path live = Path.of(file("b.inprogress", "second"));
    List<String> read = new ArrayList<>();

    Logs.read(
        List.of(folder.toString()),
        new LineSink(100) {
          @Override
          protected void line(String text) {
            read.add(text);
            live.toFile().renameTo(folder.resolve("b").toFile());
          }
        });

    assertThat(read).containsExactly("first", "second");
  }

  @Test
  void saysWhatIsWrongWithItsInput() throws IOException {
    Run.of("estimate", "missing").assertBadUsage("no such file");
    Run.of("estimate", "s3a://logs/app-1").assertBadUsage("copy it to this machine");
    Run.of("estimate", file("a.csv", "a,b\n")).assertBadUsage("spark.eventLog.enabled");
    Run.of("estimate", "--json", "--html", "x").assertBadUsage("not both");
  }

  @Property(tries = 30, seed = "1")
  void aRollingLogGivesWhatOneFileGivesAndTheRangeLiesWithinTheCpuTime(
      @ForAll @IntRange(min = 1, max = 8) int linesInAPart,
      @ForAll @LongRange(max = 10_000_000) long cpuMillis)
      throws IOException {
    EventLog log = new EventLog("app");
    IntStream.range(0, 6).forEach(i -> log.write("/t" + i % 2, "JSON", cpuMillis, "Window"));
    Path root = Files.createTempDirectory("rolling");
    try {
      Path parts = Files.createDirectory(root.resolve("eventlog_v2_app"));
      for (int from = 0; from < log.lines.size(); from += linesInAPart) {
        Files.write(
            parts.resolve("events_" + (from / linesInAPart + 1) + "_app"),
            log.lines.subList(from, Math.min(log.lines.size(), from + linesInAPart)));
      }
      JsonObject estimate = estimate(parts.toString());

      assertThat(estimate).isEqualTo(estimate(Files.write(root.resolve("app"), log.lines) + ""));
      assertThat(
              new long[] {
                0,
                estimate.get("leastSavingMillis").getAsLong(),
                estimate.get("estimatedSavingMillis").getAsLong(),
                estimate.get("mostSavingMillis").getAsLong(),
                6 * cpuMillis
              })
          .isSorted();
    } finally {
      FileUtils.deleteDirectory(root.toFile());
    }
  }

  private static JsonObject estimate(String... files) {
    String[] arguments = Arrays.copyOf(new String[] {"estimate", "--json"}, 2 + files.length);
    System.arraycopy(files, 0, arguments, 2, files.length);
    return Run.of(arguments).json();
  }

  private String file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }
}
