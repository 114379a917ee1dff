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
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.spark.package$;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The end-to-end comparison: each arm in turn, each in a JVM of its own. */
@Command(
    name = "bench/run writes",
    description = "Measures whole writes, and draws a table and a chart.",
    showDefaultValues = true,
    sortOptions = false)
public final class Comparison implements Callable<Integer> {
  private final Path root = Path.of(System.getProperty("bench.root", "")).toAbsolutePath();

  @Option(names = "--cases", description = "A regular expression that matches whole case names.")
  Pattern cases = Pattern.compile(".*");

  @Option(names = "--arms", split = ",", description = "Stock always runs.")
  List<Arm> arms = List.of(Arm.values());

  @Option(names = "--scale", split = ",", description = "Multiplies the rows. Several show growth.")
  List<Double> scales = List.of(1.0);

  @Option(names = "--slots", description = "Task slots, input files and DuckDB's threads.")
  int slots = 1;

  @Option(names = "--warmups", description = "Runs of each case that are not measured.")
  int warmups = 2;

  @Option(names = "--runs", description = "Measured runs of each case.")
  int runs = 3;

  @Option(names = "--heap", description = "Of each JVM.")
  String heap = "3g";

  @Option(names = "--conf", description = "A Spark setting for every arm, as KEY=VALUE.")
  Map<String, String> settings = new HashMap<>();

  @Option(names = "--chart", split = ",", description = "The arms that the chart shows.")
  List<Arm> charted = List.of(Arm.ALL, Arm.COMET, Arm.DUCKDB);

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
  public Integer call() throws IOException, InterruptedException {
    if (slots < 1 || runs < 1 || warmups < 0 || !scales.stream().allMatch(scale -> scale > 0)) {
      throw new IllegalStateException(
          "--slots, --runs and --scale must be above 0, and --warmups at least 0");
    }
    List<Plan.Trial> trials = trials();
    Jvms jvms = new Jvms(root, heap, settings);
    if (!trials.stream().allMatch(Generator::hasInput)) {
      new Jvms(root, heap, Map.of()).generate(plan(Arm.STOCK, "generator", trials));
    }
    Set<Arm> measured = EnumSet.of(Arm.STOCK, arms.toArray(Arm[]::new));
    Results results = new Results(new ArrayList<>());
    for (Arm arm : measured) {
      List<Plan.Trial> served = trials.stream().filter(t -> arm.serves(t.write())).toList();
      if (!served.isEmpty()) {
        results.all().addAll(jvms.measure(plan(arm, arm.toString(), served)));
        requireStocksFiles(results);
        draw(results);
      }
    }
    System.out.println("\n" + Tables.speedUps(results) + Tables.growth(results));
    System.out.println("The tables and the chart are in " + out);
    return 0;
  }

  private List<Plan.Trial> trials() {
    List<Plan.Trial> trials = new ArrayList<>();
    for (Case write : Case.ALL) {
      if (cases.matcher(write.name()).matches()) {
        // The largest first, so that the smaller ones are as warm.
        scales.stream()
            .distinct()
            .sorted(Comparator.reverseOrder())
            .forEach(
                scale -> trials.add(new Plan.Trial(write, scale, folder(write.input(), scale))));
      }
    }
    if (trials.isEmpty()) {
      throw new IllegalStateException(
          "No case matches " + cases + ". They are " + Case.ALL.stream().map(Case::name).toList());
    }
    return trials;
  }

  private String folder(Input input, double scale) {
    String recipe = DigestUtils.sha256Hex(input.recipe(scale, slots)).substring(0, 12);
    String name = input.name().toLowerCase(Locale.ROOT) + "-" + recipe;
    return root.resolve("bench/target/inputs").resolve(name).toString();
  }

  private Plan plan(Arm arm, String name, List<Plan.Trial> trials) {
    Path work = root.resolve("bench/target/work").resolve(name);
    return new Plan(arm, trials, warmups, runs, slots, work.toString());
  }

  private static void requireStocksFiles(Results results) {
    for (Result result : results.all()) {
      String stock = results.of(Arm.STOCK, result.trial()).orElseThrow().files();
      if (!result.files().isEmpty() && !result.files().equals(stock)) {
        throw new IllegalStateException(
            result.arm() + " did not write stock's files for " + result.trial().label());
      }
    }
  }

  private void draw(Results results) throws IOException {
    String method =
        "Spark %s, Java %s, %d cores, %d task slot(s), heap %s; median of %d runs after %d warm-ups%s."
            .formatted(
                package$.MODULE$.SPARK_VERSION(),
                System.getProperty("java.version"),
                Runtime.getRuntime().availableProcessors(),
                slots,
                heap,
                runs,
                warmups,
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
