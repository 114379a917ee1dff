package io.rowview.bench.startup;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.apps.compare.JavaCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.ToLongFunction;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What an agent adds to a JVM's time, up to the end of Spark's first task. */
@Command(
    name = "bench/run start-up",
    description = "Measures what the agent adds to Spark's start.",
    mixinStandardHelpOptions = true)
public final class StartUpCost implements Callable<Integer> {
  private record Millis(long wall, long cpu) {}

  private final Path root = Path.of(System.getProperty("bench.root", "")).toAbsolutePath();

  @Option(names = "--rounds", description = "Each runs stock, and then every jar.")
  int rounds = 21;

  @Option(names = "--jars", split = ",", description = "The agents; by default the one just built.")
  List<Path> jars = List.of(root.resolve("agent/target/rowview.jar"));

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new StartUpCost()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<Millis> stock = new ArrayList<>();
    Map<Path, List<Millis>> added = new LinkedHashMap<>();
    for (int round = 0; round < Math.max(1, rounds); round++) {
      Millis without = run(List.of());
      stock.add(without);
      for (Path jar : jars) {
        Millis with = run(List.of("-javaagent:" + jar.toAbsolutePath()));
        added
            .computeIfAbsent(jar, unused -> new ArrayList<>())
            .add(new Millis(with.wall - without.wall, with.cpu - without.cpu));
      }
    }
    print("stock takes", stock);
    added.forEach((jar, differences) -> print(jar + " adds", differences));
    return 0;
  }

  private Millis run(List<String> agent) throws IOException, InterruptedException {
    Path work = Files.createDirectories(root.resolve("bench/target/work/start-up"));
    Path log = work.resolve("stderr.log");
    List<String> arguments = new ArrayList<>(agent);
    arguments.addAll(
        List.of(
            "-Djava.io.tmpdir=.",
            "-cp",
            System.getProperty("java.class.path"),
            FirstTask.class.getName()));
    Process jvm =
        JavaCommand.forSpark(JavaCommand.currentJavaHome(), arguments)
            .directory(work.toFile())
            .redirectError(log.toFile())
            .start();
    String[] printed = new String(jvm.getInputStream().readAllBytes(), UTF_8).split(" ", -1);
    if (jvm.waitFor() != 0
        || (!agent.isEmpty() && !Files.readString(log).contains("on: views+fills+parquet"))) {
      throw new IllegalStateException("Spark or the agent did not start; see " + log);
    }
    return new Millis(Long.parseLong(printed[0]), Long.parseLong(printed[1]));
  }

  private static void print(String what, List<Millis> samples) {
    System.out.printf(
        "%s %d ms, and %d ms of CPU (medians)%n",
        what, median(samples, Millis::wall), median(samples, Millis::cpu));
  }

  private static long median(List<Millis> samples, ToLongFunction<Millis> clock) {
    return samples.stream().mapToLong(clock).sorted().toArray()[samples.size() / 2];
  }
}
