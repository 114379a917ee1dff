package io.rowview.bench.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.apps.compare.JavaCommand;
import io.rowview.apps.compare.ReportLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The peak live heap of each case, in a JVM without the agent and in one with it. */
@Command(
    name = "bench/run memory",
    description = "Compares peak live heap with stock's.",
    mixinStandardHelpOptions = true)
public final class HeapComparison implements Callable<Integer> {
  private static final double ALLOWED_RATIO = 1.15;
  private static final double ALLOWED_MEGABYTES = 32;
  private static final String REPORT = "report.jsonl";

  private final Path root = Path.of(System.getProperty("bench.root", "")).toAbsolutePath();

  @Option(names = "--cases", description = "A regular expression that matches whole case names.")
  Pattern cases = Pattern.compile(".*");

  @Option(names = "--jar", description = "The agent; by default the one just built.")
  Path jar = root.resolve("agent/target/rowview.jar");

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new HeapComparison()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    System.out.println("| case | stock, MB | rowview, MB | allowed, MB |\n|---|---|---|---|");
    boolean within = true;
    for (HeapCase write : HeapCase.values()) {
      if (cases.matcher(write.toString()).matches()) {
        within &= compare(write);
      }
    }
    return within ? 0 : 1;
  }

  private boolean compare(HeapCase write) throws IOException, InterruptedException {
    Path work = root.resolve("bench/target/work/memory");
    FileUtils.deleteDirectory(work.toFile());
    Files.createDirectories(work);
    if (write.source == HeapCase.Source.SCAN) {
      run(work, write, "prepare");
    }
    double stock = Long.parseLong(run(work, write, "measure")) / 1e6;
    String agent = "-javaagent:" + jar.toAbsolutePath() + "=report=" + REPORT;
    double patched = Long.parseLong(run(work, write, "measure", agent)) / 1e6;
    if (ReportLine.readAll(work.resolve(REPORT)).stream()
        .noneMatch(task -> task.patches().contains("parquet"))) {
      throw new IllegalStateException("The agent did not encode " + write + "; see " + work);
    }
    double allowed = ALLOWED_RATIO * stock + ALLOWED_MEGABYTES;
    System.out.printf(
        "| %s | %.0f | %.0f | %.0f%s |%n",
        write, stock, patched, allowed, patched > allowed ? " (exceeded)" : "");
    return patched <= allowed;
  }

  private static String run(Path work, HeapCase write, String step, String... options)
      throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(List.of(options));
    // Unless it compacts every time, this collector leaves some garbage in place.
    arguments.addAll(List.of("-Xmx3g", "-XX:+UseSerialGC", "-XX:MarkSweepAlwaysCompactCount=1"));
    arguments.addAll(List.of("-Dspark.master=local[1]", "-Dspark.log.level=WARN"));
    arguments.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path"),
            PeakHeap.class.getName(),
            write.name(),
            step));
    Process jvm =
        JavaCommand.forSpark(JavaCommand.currentJavaHome(), arguments)
            .directory(work.toFile())
            .redirectError(work.resolve("stderr.log").toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(jvm::destroy));
    String printed = new String(jvm.getInputStream().readAllBytes(), UTF_8).strip();
    if (jvm.waitFor() != 0) {
      throw new IllegalStateException("The JVM for " + write + " failed; see " + work);
    }
    return printed;
  }
}
