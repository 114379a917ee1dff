package io.rowview.bench.queries;

import io.rowview.bench.jvm.WorkerJvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs each query on both sides in turn, and prints a row of a table for it. */
@Command(
    name = "bench/run queries",
    description = "Compares the results, shuffles and CPU time of TPC-H's queries with stock's.",
    mixinStandardHelpOptions = true)
public final class TpchComparison implements Callable<Integer> {
  private static final long BROADCAST_BYTES_AT_SCALE_1 = 10 << 20;

  private final Path root = Path.of(System.getProperty("bench.root", "")).toAbsolutePath();

  @Option(names = "--scale", description = "TPC-H's scale factor.")
  double scale = 0.3;

  @Option(names = "--runs", description = "The measured pairs of runs of each query.")
  int runs = 3;

  @Option(names = "--queries", split = ",", description = "Their numbers; by default all 22.")
  List<Integer> queries = IntStream.rangeClosed(1, 22).boxed().toList();

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new TpchComparison()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    String agent = "-javaagent:" + root.resolve("agent/target/rowview.jar");
    boolean allSame = true;
    try (WorkerJvm stock = side("stock", List.of());
        WorkerJvm patched = side("agent", List.of(agent))) {
      System.out.println("| query | stock, s | rowview | shuffled MB | rows and shuffles |");
      System.out.println("|---|---|---|---|---|");
      for (int query : queries) {
        allSame &= compare(query, stock, patched);
      }
    }
    return allSame ? 0 : 1;
  }

  private boolean compare(int query, WorkerJvm stock, WorkerJvm patched) throws IOException {
    QueryRun warmUp = stock.ask(query, QueryRun.class);
    Set<String> ofStock = new TreeSet<>(Set.of(warmUp.outcome()));
    Set<String> ofAgent = new TreeSet<>(Set.of(patched.ask(query, QueryRun.class).outcome()));
    double[] seconds = new double[Math.max(1, runs)];
    double[] ratios = new double[seconds.length];
    for (int i = 0; i < seconds.length; i++) {
      QueryRun without = stock.ask(query, QueryRun.class);
      QueryRun with = patched.ask(query, QueryRun.class);
      ofStock.add(without.outcome());
      ofAgent.add(with.outcome());
      seconds[i] = (double) without.taskNanos() / 1e9;
      ratios[i] = (double) without.taskNanos() / (double) with.taskNanos();
    }
    // Stock may plan otherwise where two of its stages race.
    boolean same = ofStock.containsAll(ofAgent);
    System.out.printf(
        "| %d | %.2f | %.2f | %.1f | %s |%n",
        query,
        median(seconds),
        median(ratios),
        (double) warmUp.shuffledBytes() / 1e6,
        same
            ? "same" + (ofStock.size() > 1 ? "; stock has " + ofStock : "")
            : ofAgent + ", and in stock " + ofStock);
    return same;
  }

  private WorkerJvm side(String name, List<String> agent) throws IOException {
    List<String> options = new ArrayList<>(agent);
    options.addAll(
        List.of(
            "-Xms3g",
            "-Xmx3g",
            "-Dbench.scale=" + scale,
            "-Dspark.master=local[1]",
            "-Dspark.log.level=ERROR",
            // The same tables are then broadcast at any scale.
            "-Dspark.sql.autoBroadcastJoinThreshold=" + (long) (BROADCAST_BYTES_AT_SCALE_1 * scale),
            // It plans by whichever stage ends first, so stock's shuffles would differ between
            // runs.
            "-Dspark.sql.adaptive.autoBroadcastJoinThreshold=-1"));
    return new WorkerJvm(
        root.resolve("bench/target/work/queries").resolve(name), options, QueryWorker.class);
  }

  private static double median(double[] values) {
    return DoubleStream.of(values).sorted().toArray()[values.length / 2];
  }
}
