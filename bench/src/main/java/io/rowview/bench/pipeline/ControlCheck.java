package io.rowview.bench.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import io.rowview.apps.compare.JavaCommand;
import io.rowview.bench.jvm.WorkerJvm;
import io.rowview.bench.writes.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Compares the saving that {@code control} measures with the difference between two whole runs. */
@Command(
    name = "bench/run control",
    description = "Checks the measured saving on the pipeline, cut into many tasks.",
    mixinStandardHelpOptions = true,
    showDefaultValues = true)
public final class ControlCheck implements Callable<Integer> {
  /** Each stage then has about 100 tasks. */
  private static final double SPLIT_BYTES_PER_SCALE = 1.5e6;

  @Option(names = "--scale", description = "Millions of rows, of JSON and of CSV each.")
  double scale = 2;

  @Option(names = "--runs", description = "Of the agent, each in a new JVM.")
  int runs = 10;

  @Option(
      names = "--stock-runs",
      description = "They are spread among the others, and their mean counts.")
  int stockRuns = 3;

  @Option(names = "--arguments", description = "The agent's.")
  String agentArguments = "control=0.1";

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new ControlCheck()).execute(arguments));
  }

  private record Measured(double taskCpu, JsonNode saving) {}

  @Override
  public Integer call() throws IOException {
    Sides sides = Sides.prepared(scale);
    List<Double> stock = new ArrayList<>();
    List<Measured> measured = new ArrayList<>();
    for (int run = 0; run < runs; run++) {
      while (stock.size() * runs < (run + 1) * stockRuns) {
        stock.add(taskCpu(sides, "stock", List.of()));
      }
      Path report = sides.folderOf("agent").resolve("report.jsonl");
      double taskCpu =
          taskCpu(
              sides,
              "agent",
              List.of("-javaagent:" + sides.jar() + "=" + agentArguments + ",report=" + report));
      measured.add(new Measured(taskCpu, measuredIn(sides, report)));
      System.err.println(stock + " " + measured.get(run));
    }
    print(stock, measured);
    return 0;
  }

  private double taskCpu(Sides sides, String name, List<String> agent) throws IOException {
    long split = (long) (SPLIT_BYTES_PER_SCALE * scale);
    List<String> flags = new ArrayList<>(agent);
    flags.addAll(
        List.of(
            "-Dspark.sql.files.maxPartitionBytes=" + split,
            "-Dspark.sql.shuffle.partitions=100",
            "-Dspark.sql.adaptive.coalescePartitions.enabled=false",
            "-Dspark.sql.autoBroadcastJoinThreshold=-1",
            "-Dspark.sql.catalog.ice.table-default.read.split.target-size=" + split / 4,
            "-Dspark.sql.catalog.ice.table-default.write.target-file-size-bytes=" + split / 4));
    try (WorkerJvm side = sides.start(name, flags)) {
      return side.ask(List.of(Step.values()), StepRun.class).taskCpu();
    }
  }

  private static JsonNode measuredIn(Sides sides, Path report) throws IOException {
    List<String> arguments =
        List.of("-jar", sides.jar().toString(), "report", "--json", report.toString());
    Process command =
        JavaCommand.of(JavaCommand.currentJavaHome(), arguments)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    return Json.MAPPER.readTree(command.getInputStream()).required("measured");
  }

  private static void print(List<Double> stock, List<Measured> runs) {
    DoubleSummaryStatistics stockCpu =
        stock.stream().mapToDouble(Double::doubleValue).summaryStatistics();
    System.out.printf(
        "Stock's tasks took %.1f s (%.1f to %.1f).%n%n",
        stockCpu.getAverage(), stockCpu.getMin(), stockCpu.getMax());
    System.out.println("| saved, s | measured, s | interval, s | controls | holds |");
    System.out.println("|---|---|---|---|---|");
    for (Measured run : runs) {
      double saved = stockCpu.getAverage() - run.taskCpu;
      double least = run.saving.path("leastSavingMillis").asDouble(Double.NaN) / 1000;
      double most = run.saving.path("mostSavingMillis").asDouble(Double.NaN) / 1000;
      System.out.printf(
          "| %.1f | %.1f | %.1f to %.1f | %s | %s |%n",
          saved,
          (least + most) / 2,
          least,
          most,
          run.saving.get("controls"),
          least <= saved && saved <= most ? "yes" : "no");
    }
  }
}
