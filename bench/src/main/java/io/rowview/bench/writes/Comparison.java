package io.rowview.bench.writes;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.spark.package$;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The end-to-end comparison: the arms take turns, each in a JVM of its own. */
@Command(
    name = "bench/run writes",
    description = "Measures whole writes, and draws a table and a chart.",
    showDefaultValues = true,
    sortOptions = false)
public final class Comparison implements Callable<Integer> {
  /** Their JVMs all hold their heaps at once. */
  private static final int MAX_ARMS = 5;

  private final Path root = Path.of(System.getProperty("bench.root", "")).toAbsolutePath();

  @Option(names = "--cases", description = "A regular expression that matches whole case names.")
  Optional<Pattern> cases = Optional.empty();

  @Option(names = "--arms", split = ",", description = "Stock always runs.")
  List<Arm> arms = List.of(Arm.ALL);

  @Option(names = "--scale", split = ",", description = "Multiplies the rows. Several show growth.")
  List<Double> scales = List.of(1.0);

  @Option(names = "--slots", description = "Task slots, input files and DuckDB's threads.")
  int slots = 1;

  @Option(names = "--warmups", description = "Runs of each case that are not measured.")
  int warmups = 2;

  @Option(names = "--warm-seconds", description = "The least time that an arm warms up on a case.")
  double warmSeconds;

  @Option(names = "--runs", description = "Measured rounds of each case.")
  int runs = 3;

  @Option(names = "--heap", description = "Of each JVM.")
  String heap = "3g";

  @Option(names = "--conf", description = "A Spark setting for every arm, as KEY=VALUE.")
  Map<String, String> settings = new HashMap<>();

  @Option(names = "--agent-flag", description = "A flag for the JVMs with the agent.")
  List<String> agentFlags = new ArrayList<>();

  @Option(names = "--chart", split = ",", description = "The arms that the chart shows.")
  List<Arm> charted = List.of(Arm.ALL, Arm.COMET, Arm.DUCKDB);

  @Option(names = "--model", description = "Fits the model of savings, or checks it on other jobs.")
  Optional<Model> model = Optional.empty();

  @Option(names = "--out", description = "The folder for the tables and the chart.")
  Path out = root.resolve("bench/target/results");

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Comparison())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExecutionExceptionHandler(
                (failure, command, parsed) -> {
                  if (!(failure instanceof IllegalStateException)) {
                    throw failure;
                  }
                  System.err.println("bench: " + failure.getMessage());
                  return 1;
                })
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    if (slots < 1 || runs < 1 || warmups < 0 || !scales.stream().allMatch(scale -> scale > 0)) {
      throw new IllegalStateException(
          "--slots, --runs and --scale must be above 0, and --warmups at least 0");
    }
    Set<Arm> measured = EnumSet.of(Arm.STOCK, arms.toArray(Arm[]::new));
    if (measured.size() > MAX_ARMS) {
      throw new IllegalStateException(
          "All arms are in memory at once, so --arms takes at most " + (MAX_ARMS - 1));
    }
    List<Workload> workloads = workloads();
    generateInputs(workloads);
    Results results = measure(measured, workloads);
    System.out.println("\n" + Tables.speedUps(results) + Tables.growth(results));
    System.out.println("The tables and the chart are in " + out);
    if (model.isPresent()) {
      System.out.println("\n" + model.get().conclude(Estimated.of(results, root)));
    }
    return 0;
  }

  private void generateInputs(List<Workload> workloads) throws IOException {
    if (!workloads.stream().allMatch(Generator::hasInput)) {
      Jvms plain = new Jvms(root, heap, Map.of(), List.of());
      try (ArmJvm generator = plain.start(Generator.class, assignment(Arm.STOCK, workloads))) {
        generator.awaitReady();
      }
    }
  }

  private Results measure(Set<Arm> measured, List<Workload> workloads) throws IOException {
    Jvms starter = new Jvms(root, heap, settings, agentFlags);
    Rounds rounds = new Rounds(warmups, warmSeconds, runs);
    Results results = new Results(new ArrayList<>());
    List<ArmJvm> jvms = new ArrayList<>();
    try {
      for (Arm arm : measured) {
        jvms.add(starter.start(Measurer.class, assignment(arm, workloads)));
      }
      for (ArmJvm jvm : jvms) {
        jvm.awaitReady();
      }
      for (Workload workload : workloads) {
        System.out.println("measuring " + workload.label());
        List<ArmJvm> serving = jvms.stream().filter(j -> j.arm().serves(workload.write())).toList();
        results.all().addAll(rounds.measure(workload, serving));
        draw(results, rounds);
      }
    } finally {
      jvms.forEach(ArmJvm::close);
    }
    return results;
  }

  private List<Workload> workloads() {
    List<Workload> workloads = new ArrayList<>();
    List<Case> known = model.map(Model::cases).orElse(Cases.ALL);
    Pattern names = cases.orElse(Pattern.compile(model.isPresent() ? ".*" : Cases.BY_KIND));
    for (Case write : known) {
      if (names.matcher(write.name()).matches()) {
        // The largest first, so that the smaller ones are as warm.
        scales.stream()
            .distinct()
            .sorted(Comparator.reverseOrder())
            .forEach(
                scale -> workloads.add(new Workload(write, scale, folder(write.input(), scale))));
      }
    }
    if (workloads.isEmpty()) {
      throw new IllegalStateException(
          "No case matches " + names + ". They are " + known.stream().map(Case::name).toList());
    }
    return workloads;
  }

  private String folder(Input input, double scale) {
    String recipe = DigestUtils.sha256Hex(input.recipe(scale, slots)).substring(0, 12);
    String name = input.name().toLowerCase(Locale.ROOT) + "-" + recipe;
    return root.resolve("bench/target/inputs").resolve(name).toString();
  }

  private Assignment assignment(Arm arm, List<Workload> workloads) {
    Path work = root.resolve("bench/target/work").resolve(arm.toString());
    return new Assignment(
        arm, workloads, slots, work.toString(), arm == Arm.STOCK && model.isPresent());
  }

  private void draw(Results results, Rounds rounds) throws IOException {
    String method =
        "Spark %s, Java %s, %d cores, %d task slot(s), heap %s; %s%s."
            .formatted(
                package$.MODULE$.SPARK_VERSION(),
                System.getProperty("java.version"),
                Runtime.getRuntime().availableProcessors(),
                slots,
                heap,
                rounds,
                settings.isEmpty() ? "" : "; " + settings);
    Files.createDirectories(out);
    Files.writeString(
        out.resolve("speed-up.md"),
        Tables.speedUps(results) + Tables.growth(results) + "\n" + method + "\n");
    Files.writeString(out.resolve("details.md"), Tables.details(results) + "\n" + method + "\n");
    Files.writeString(out.resolve("speed-up.svg"), Chart.svg(results, charted));
    Json.MAPPER.writeValue(out.resolve("samples.json").toFile(), results);
  }
}
