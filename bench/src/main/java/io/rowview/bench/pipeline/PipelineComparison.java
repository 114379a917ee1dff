package io.rowview.bench.pipeline;

import io.rowview.bench.jvm.WorkerJvm;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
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

  @Option(names = "--scale", description = "Millions of rows, of JSON and of CSV each.")
  double scale = 8;

  @Option(names = "--agent-flag", description = "A further flag for the JVM with the agent.")
  List<String> agentFlags = new ArrayList<>();

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new PipelineComparison()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    Sides sides = Sides.prepared(scale);
    agentFlags.add("-javaagent:" + sides.jar());
    StepRun allOfStock = StepRun.NOTHING;
    StepRun allOfAgent = StepRun.NOTHING;
    boolean allSame = true;
    try (WorkerJvm stock = sides.start("stock", List.of());
        WorkerJvm patched = sides.start("agent", agentFlags)) {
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
}
