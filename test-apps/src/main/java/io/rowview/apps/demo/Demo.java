package io.rowview.apps.demo;

import io.rowview.apps.compare.RepeatableBytes;
import io.rowview.apps.compare.ReportLine;
import io.rowview.compare.WrittenFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.io.FileUtils;

/** Writes one table with and without the agent, compares the files and prints the speed-up. */
public final class Demo {
  private static final int WARM_UPS = 2;
  private static final int TIMED_RUNS = 3;
  private static final double SHORTEST_TELLING_WRITE_SECONDS = 1;

  private final Path agentJar;
  private final Path work;
  private final Path report;

  private Demo(Path agentJar, Path work) {
    this.agentJar = agentJar;
    this.work = work;
    this.report = work.resolve("report.jsonl");
  }

  /** Arguments: the agent's jar, an empty folder to work in, and optionally a Parquet table. */
  public static void main(String[] args) throws IOException {
    Demo demo = new Demo(Path.of(args[0]), Path.of(args[1]));
    try {
      demo.compare(args.length > 2 ? Path.of(args[2]).toAbsolutePath() : demo.generateLineitem());
    } catch (DemoFailure failure) {
      System.err.println("demo: " + failure.getMessage());
      System.exit(1);
    }
  }

  private Path generateLineitem() throws IOException {
    System.out.println("Generating TPC-H lineitem at scale " + Lineitem.SCALE + " ...");
    Path table = work.resolve("lineitem");
    try (SparkProcess generator = new SparkProcess("generator", work, List.of())) {
      generator.ask(SparkWorker.GENERATE, table);
    }
    return table;
  }

  private void compare(Path input) throws IOException {
    System.out.println("Starting Spark with and without rowview, one task slot each ...");
    Path stockFiles = work.resolve("stock");
    Path patchedFiles = work.resolve("rowview");
    List<Double> stockSeconds = new ArrayList<>();
    List<Double> patchedSeconds = new ArrayList<>();
    // The report's path is relative, since a comma in a folder's name would end the argument.
    String agent = "-javaagent:" + agentJar + "=report=" + report.getFileName();
    try (SparkProcess stock = new SparkProcess("stock", work, List.of());
        SparkProcess patched = new SparkProcess("rowview", work, List.of(agent))) {
      System.out.println("Input: " + stock.ask(SparkWorker.READ, input));
      patched.ask(SparkWorker.READ, input);
      System.out.printf("%n%-12s %11s %11s%n", "", "stock", "rowview");
      for (int run = 1; run <= WARM_UPS + TIMED_RUNS; run++) {
        System.out.printf("%-12s", run <= WARM_UPS ? "warm-up " + run : "run " + (run - WARM_UPS));
        stockSeconds.add(timeWrite(stock, stockFiles));
        patchedSeconds.add(timeWrite(patched, patchedFiles));
        System.out.println();
      }
    }
    System.out.println();
    checkSameFiles(stockFiles, patchedFiles);
    printPathTaken();
    printSpeedUp(medianAfterWarmUp(stockSeconds), medianAfterWarmUp(patchedSeconds));
  }

  private static double timeWrite(SparkProcess spark, Path output) throws IOException {
    System.out.flush();
    FileUtils.deleteDirectory(output.toFile());
    double seconds = Double.parseDouble(spark.ask(SparkWorker.WRITE, output));
    System.out.printf(" %9.2f s", seconds);
    return seconds;
  }

  private static void checkSameFiles(Path stockFiles, Path patchedFiles) throws IOException {
    WrittenFiles stock = WrittenFiles.in(stockFiles);
    Optional<String> difference =
        stock.difference(WrittenFiles.in(patchedFiles), RepeatableBytes.CONTENT);
    if (difference.isPresent()) {
      throw new DemoFailure(difference.get() + ", which is a bug");
    }
    System.out.printf(
        "Same names and bytes: %d Parquet file(s), %.1f MB.%n",
        stock.byName().keySet().stream().filter(name -> name.endsWith(".parquet")).count(),
        FileUtils.sizeOfDirectory(stockFiles.toFile()) / 1e6);
  }

  private void printPathTaken() throws IOException {
    Set<String> patches = new TreeSet<>();
    Set<String> sources = new TreeSet<>();
    Set<String> reasons = new TreeSet<>();
    for (ReportLine line :
        ReportLine.readAll(report).stream().filter(ReportLine::isWrite).toList()) {
      patches.addAll(line.patches());
      sources.add(line.text("source"));
      line.declined().forEach((patch, reason) -> reasons.add(patch + " declined: " + reason));
    }
    if (!Files.exists(report)) {
      throw new DemoFailure("the agent reported no write, so both runs were stock Spark");
    }
    System.out.printf("Patches that ran: %s. Source: %s.%n", patches, sources);
    reasons.forEach(System.out::println);
  }

  private static void printSpeedUp(double stock, double patched) {
    System.out.printf(
        "Speed-up: %.1f times (median wall time, scan and commit included).%n", stock / patched);
    if (stock < SHORTEST_TELLING_WRITE_SECONDS) {
      System.out.println("A write this short is mostly Spark's planning: try a larger table.");
    }
  }

  private static double medianAfterWarmUp(List<Double> seconds) {
    return seconds.stream().skip(WARM_UPS).sorted().toList().get(TIMED_RUNS / 2);
  }
}
