package io.rowview.apps.jar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import io.rowview.apps.fork.Full;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The jar's commands on what a fleet's logs hold. */
class LargeInputIT {
  private static final String TASK =
      """
      {"format":1,"time":"2026-01-01T00:00:00Z","application":"app-%d","stage":%d,"task":%2$d,"query":%2$d,\
      "path":"s3a://lake/landing/customers/2026/batch-%2$d","fileFormat":"csv","patches":["views"],"rows":5,\
      "declined":{"csv":"unsupported-setting: encoding"},"cpuMillis":9,"millis":{"total":9}}""";

  @TempDir private Path folder;

  @Full
  @Test
  void reportSumsUp300000PathsInASmallHeap() throws Exception {
    Iterable<String> lines =
        () -> IntStream.range(0, 300_000).mapToObj(i -> TASK.formatted(i / 10, i)).iterator();
    Files.write(folder.resolve("report.jsonl"), lines);

    assertThat(JarRun.inHeap("256m", folder, "report", "report.jsonl").out())
        .contains("wrote 1,500,000 rows", "of 300,000");
    assertThat(
            JarRun.inHeap("256m", folder, "report", "--json", "report.jsonl").json().get("groups"))
        .hasSize(300_000);
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 22})
  void readsZstdWithALargeWindow(int level) throws Exception {
    Path packed = folder.resolve("report.zstd");
    try (OutputStream stream = new ZstdOutputStream(Files.newOutputStream(packed), level)) {
      for (int task = 0; task < 2000; task++) {
        stream.write((TASK.formatted(0, task) + "\n").getBytes(UTF_8));
      }
    }

    assertThat(
            JarRun.inHeap("256m", folder, "report", "--json", "report.zstd")
                .json()
                .get("rows")
                .asLong())
        .isEqualTo(10_000);
  }
}
