package io.rowview.bench.sweep;

import static io.rowview.bench.sweep.Growth.TIMES;

import io.rowview.bench.sweep.Request.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Measures each case at two sizes, in a JVM without the agent and in one with it. */
@Command(
    name = "bench/run sweep",
    description = "Fails where time, heap or spill disk grow faster than stock's.",
    mixinStandardHelpOptions = true)
public final class Sweep implements Callable<Integer> {
  private static final int FEWEST_ROUNDS = 2;

  /** A time that looks bad gets these, since the compiler may not have reached its code. */
  private static final int MOST_ROUNDS = 10;

  /** A sample can miss a peak, so a heap that looks bad gets these, and the highest counts. */
  private static final int MOST_ROUNDS_OF_SPACE = 4;

  private static final double SLACK_MILLIS = 10;
  private static final double SLACK_OF_DISK_MEGABYTES = 1;

  private final Path root = Path.of(System.getProperty("bench.root", "")).toAbsolutePath();

  @Option(names = "--cases", description = "A regular expression that matches whole case names.")
  Pattern cases = Pattern.compile(".*");

  @Option(names = "--rows", description = "Write rows as a query makes them, in place of a scan.")
  boolean fromRows;

  @Option(names = "--jar", description = "The agent; by default the one just built.")
  Path jar = root.resolve("agent/target/rowview.jar");

  @Option(names = "--agent-flag", description = "An option for the JVM with the agent.")
  List<String> agentFlags = new ArrayList<>();

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Sweep()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    List<SweepCase> chosen =
        SweepCase.all(!fromRows).stream()
            .filter(write -> cases.matcher(write.toString()).matches())
            .toList();
    if (chosen.isEmpty()) {
      System.err.println("No case matches. Names are like rows/parquet and depth/json/sorted.");
      return CommandLine.ExitCode.USAGE;
    }
    Path work = root.resolve("bench/target/work/sweep");
    FileUtils.deleteDirectory(work.toFile());
    agentFlags.add("-javaagent:" + jar.toAbsolutePath() + "=report=" + Worker.REPORT);
    System.out.println(
        "| case | time, ms: stock | rowview | heap, MB: stock | rowview | disk, MB: stock | rowview | faults |");
    System.out.println("|---".repeat(8) + "|");
    int faulty = 0;
    try (Side stock = new Side(work.resolve("stock"), List.of());
        Side patched = new Side(work.resolve("rowview"), agentFlags)) {
      for (SweepCase write : chosen) {
        faulty += measure(write, stock, patched) ? 0 : 1;
      }
    }
    System.out.printf("%n%d of %d cases have a fault.%n", faulty, chosen.size());
    return faulty == 0 ? 0 : 1;
  }

  /** Prints the case's row, and returns whether it has no fault. */
  private static boolean measure(SweepCase write, Side stock, Side patched) throws IOException {
    if (write.scan()) {
      stock.run(new Request(Step.PREPARE, write, 1));
      stock.run(new Request(Step.PREPARE, write, TIMES));
    }
    List<Round> spaces = new ArrayList<>();
    Growth heap;
    do {
      spaces.add(Round.of(Step.SPACE, write, stock, patched));
      heap =
          growth(
              spaces,
              Cost::heapBytes,
              Math::max,
              Side.BUDGET_MEGABYTES + Peaks.RESOLUTION_MEGABYTES);
    } while (heap.fault().isPresent() && spaces.size() < MOST_ROUNDS_OF_SPACE);
    Growth disk = growth(spaces, Cost::diskBytes, Math::max, SLACK_OF_DISK_MEGABYTES);

    List<Round> times = new ArrayList<>();
    Growth time;
    do {
      times.add(Round.of(Step.TIME, write, stock, patched));
      time = growth(times, Cost::taskNanos, Math::min, SLACK_MILLIS);
    } while (times.size() < (time.fault().isPresent() ? MOST_ROUNDS : FEWEST_ROUNDS));
    List<String> faults = new ArrayList<>();
    time.fault().ifPresent(fault -> faults.add("time " + fault));
    heap.fault().ifPresent(fault -> faults.add("heap " + fault));
    disk.fault().ifPresent(fault -> faults.add("disk " + fault));
    if (!times.get(0).large.patches().containsAll(write.patches())) {
      faults.add("only " + times.get(0).large.patches() + " ran");
    }
    System.out.printf(
        "| %s | %s | %s | %s | %s |%n", write, time, heap, disk, String.join("; ", faults));
    return faults.isEmpty();
  }

  /** In millions, and so in milliseconds or megabytes. */
  private static Growth growth(
      List<Round> rounds, ToLongFunction<Cost> quantity, LongBinaryOperator best, double slack) {
    ToDoubleFunction<Function<Round, Cost>> bestOf =
        corner -> rounds.stream().map(corner).mapToLong(quantity).reduce(best).orElseThrow() / 1e6;
    return new Growth(
        bestOf.applyAsDouble(Round::stockSmall),
        bestOf.applyAsDouble(Round::stockLarge),
        bestOf.applyAsDouble(Round::small),
        bestOf.applyAsDouble(Round::large),
        slack);
  }

  /** One run at each size on each side. The sides take turns, so that a slow moment slows both. */
  private record Round(Cost stockLarge, Cost large, Cost stockSmall, Cost small) {
    static Round of(Step step, SweepCase write, Side stock, Side patched) throws IOException {
      Request large = new Request(step, write, TIMES);
      Request small = new Request(step, write, 1);
      return new Round(stock.run(large), patched.run(large), stock.run(small), patched.run(small));
    }
  }
}
