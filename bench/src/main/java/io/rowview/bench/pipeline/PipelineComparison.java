package io.rowview.bench.pipeline;

import io.rowview.bench.jvm.WorkerJvm;
import io.rowview.bench.writes.InProcessFileSystem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs each step on both sides in turn, once, and prints a row of a table for it. */
@Command(
    name = "bench/run pipeline",
    description = "Compares the files and the time of a whole pipeline with stock's.",
    mixinStandardHelpOptions = true,
    showDefaultValues = true)
public final class PipelineComparison implements Callable<Integer> {
  private final Path root = Path.of(System.getProperty("bench.root", "")).toAbsolutePath();

  @Option(names = "--scale", description = "Millions of rows, of JSON and of CSV each.")
  double scale = 8;

  @Option(names = "--agent-flag", description = "A further flag for the JVM with the agent.")
  List<String> agentFlags = new ArrayList<>();

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new PipelineComparison()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    try (WorkerJvm generator = side("generator", List.of())) {
      generator.ask(List.of(), StepRun.class);
    }
    agentFlags.add("-javaagent:" + root.resolve("agent/target/rowview.jar"));
    StepRun allOfStock = StepRun.NOTHING;
    StepRun allOfAgent = StepRun.NOTHING;
    boolean allSame = true;
    try (WorkerJvm stock = side("stock", List.of());
        WorkerJvm patched = side("agent", agentFlags)) {
      System.out.println("| step | stock, s | rowview | in its tasks | files |");
      System.out.println("|---|---|---|---|---|");
      for (Step step : Step.values()) {
        StepRun without = stock.ask(List.of(step), StepRun.class);
        StepRun with = patched.ask(List.of(step), StepRun.class);
        boolean same = !with.files().isEmpty() && with.files().equals(without.files());
        print(step.label(), without, with, same);
        allOfStock = allOfStock.plus(without);
        allOfAgent = allOfAgent.plus(with);
        allSame &= same;
      }
    }
    print("all", allOfStock, allOfAgent, allSame);
    return allSame ? 0 : 1;
  }

  private static void print(String label, StepRun stock, StepRun patched, boolean same) {
    System.out.printf(
        "| %s | %.1f (%.1f) | %.2f (%.2f) | %.2f | %s |%n",
        label,
        stock.processCpu(),
        stock.wall(),
        stock.processCpu() / patched.processCpu(),
        stock.wall() / patched.wall(),
        stock.taskCpu() / patched.taskCpu(),
        same ? "same" : "differ");
  }

  private WorkerJvm side(String name, List<String> flags) throws IOException {
    Path work = root.resolve("bench/target/work/pipeline").resolve(name);
    FileUtils.deleteDirectory(work.toFile());
    List<String> options = new ArrayList<>(flags);
    options.addAll(
        List.of(
            "-Xms4g",
            "-Xmx4g",
            "-XX:+AlwaysPreTouch",
            "-Duser.timezone=UTC",
            "-Dbench.scale=" + scale,
            "-Dspark.master=local[1]",
            "-Dspark.log.level=ERROR",
            "-Dspark.local.dir=" + work,
            "-Dspark.hadoop.fs.file.impl=" + InProcessFileSystem.class.getName(),
            "-Dspark.sql.warehouse.dir=" + work.resolve(Step.TABLES),
            "-Dspark.sql.extensions=io.delta.sql.DeltaSparkSessionExtension",
            "-Dspark.sql.catalog.spark_catalog=org.apache.spark.sql.delta.catalog.DeltaCatalog",
            "-Dspark.databricks.delta.snapshotPartitions=1",
            "-Dspark.sql.catalog.ice=org.apache.iceberg.spark.SparkCatalog",
            "-Dspark.sql.catalog.ice.type=hadoop",
            "-Dspark.sql.catalog.ice.warehouse=" + work.resolve(Step.TABLES)));
    return new WorkerJvm(work, options, PipelineWorker.class);
  }
}
