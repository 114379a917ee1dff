package io.rowview.bench.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.OperatingSystemMXBean;
import io.rowview.apps.compare.RepeatableBytes;
import io.rowview.bench.writes.Input;
import io.rowview.bench.writes.Json;
import io.rowview.bench.writes.TaskClock;
import io.rowview.compare.WrittenFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQueryException;

/** The JVM of one side, which answers a list of steps with a line of {@link StepRun}. */
public final class PipelineWorker {
  private static final Map<String, Input> INPUTS =
      Map.of("json", Input.EVENTS_JSON, "csv", Input.LINEITEM_CSV);
  private static final int FILES = 8;
  private static final OperatingSystemMXBean PROCESS =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

  private PipelineWorker() {}

  public static void main(String[] arguments)
      throws IOException, TimeoutException, StreamingQueryException {
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    // A side starts Spark only once it is asked, so that it does not slow the other.
    String line = requests.readLine();
    StepRun spent = new StepRun(0, 0, System.nanoTime() / 1e9, List.of());
    try (SparkSession spark = SparkSession.builder().getOrCreate()) {
      TaskClock clock = TaskClock.startedIn(spark.sparkContext());
      openInputs(spark);
      for (; line != null; line = requests.readLine(), spent = clocks(clock)) {
        Step[] steps = Json.MAPPER.readValue(line, Step[].class);
        for (Step step : steps) {
          step.run(spark);
        }
        StepRun now = clocks(clock);
        StepRun run =
            new StepRun(
                now.taskCpu() - spent.taskCpu(),
                now.processCpu() - spent.processCpu(),
                now.wall() - spent.wall(),
                steps.length == 0 ? List.of() : digests(steps[steps.length - 1].folder()));
        System.out.println(Json.MAPPER.writeValueAsString(run));
      }
    }
  }

  /** The first JVM to need an input writes it. */
  private static void openInputs(SparkSession spark) {
    double scale = Double.parseDouble(Objects.requireNonNull(System.getProperty("bench.scale")));
    INPUTS.forEach(
        (view, input) -> {
          String folder =
              Path.of("../" + view + "-" + scale).toAbsolutePath().normalize().toString();
          if (!Files.exists(Path.of(folder, "_SUCCESS"))) {
            input.generate(spark, scale, FILES, folder);
          }
          input.read(spark, folder).createOrReplaceTempView(view);
        });
  }

  private static StepRun clocks(TaskClock clock) {
    return new StepRun(
        clock.nanos() / 1e9, PROCESS.getProcessCpuTime() / 1e9, System.nanoTime() / 1e9, List.of());
  }

  /** Logs hold times and random ids, and the names of Iceberg's files hold task ids. */
  private static List<String> digests(String folder) throws IOException {
    return WrittenFiles.in(Path.of(folder))
        .without("_")
        .without(".")
        .digests(RepeatableBytes.CONTENT)
        .values()
        .stream()
        .sorted()
        .toList();
  }
}
