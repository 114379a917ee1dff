package io.rowview.bench.writes;

import com.sun.management.OperatingSystemMXBean;
import io.rowview.apps.compare.FileDigests;
import io.rowview.bench.writes.Result.Sample;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javax.management.JMException;
import javax.management.ObjectName;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.SparkSession;

/** The JVM of one arm: runs a plan's trials, and leaves the results in its work folder. */
public final class Measurer {
  static final String RESULTS = "results.json";
  static final String REPORT = "report.jsonl";
  static final String OUTPUTS = "output";

  /** Linux counts a process's time in ticks, and a very short run may see none. */
  private static final double CPU_TICK_SECONDS = 0.01;

  private static final OperatingSystemMXBean PROCESS =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

  private Measurer() {}

  public static void main(String[] arguments) throws IOException, JMException, SQLException {
    Plan plan = Json.MAPPER.readValue(new File(arguments[0]), Plan.class);
    if (plan.arm() == Arm.DUCKDB) {
      try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
          Statement database = connection.createStatement()) {
        database.execute("set autoinstall_known_extensions = false");
        database.execute("set threads = " + plan.slots());
        measure(plan, trial -> new DuckCopy(database, trial));
      }
      return;
    }
    try (SparkSession spark = SparkSession.builder().getOrCreate()) {
      measure(
          plan,
          trial ->
              plan.arm().isScan()
                  ? new SparkScan(spark, trial)
                  : new SparkWrite(spark, plan.arm(), trial, Path.of(plan.work(), REPORT)));
    }
  }

  private static void measure(Plan plan, Function<Plan.Trial, Engine> engines)
      throws IOException, JMException, SQLException {
    Path outputs = Path.of(plan.work(), OUTPUTS);
    Path output = outputs;
    List<Result> results = new ArrayList<>();
    for (Plan.Trial trial : plan.trials()) {
      Engine engine = engines.apply(trial);
      List<Sample> samples = new ArrayList<>();
      boolean declined = false;
      for (int run = 0; run < plan.warmups() + plan.runs(); run++) {
        FileUtils.deleteDirectory(outputs.toFile());
        // Delta remembers a table by its path.
        output = outputs.resolve(results.size() + "-" + run);
        Files.createDirectories(outputs);
        samples.add(sample(engine, output));
        declined |= engine.check(output);
      }

      boolean comparable = !plan.arm().isPeer() && !plan.arm().isScan();
      String files = comparable ? digest(trial.write(), output) : "";
      samples.subList(0, plan.warmups()).clear();
      Result result = new Result(plan.arm(), trial, samples, declined, files);
      results.add(result);
      System.out.printf(
          "%-12s %-30s %6.2f s CPU%n",
          plan.arm(), trial.label(), result.of(Sample::cpuSeconds).median());
    }
    FileUtils.deleteDirectory(outputs.toFile());
    Json.MAPPER.writeValue(new File(plan.work(), RESULTS), new Results(results));
  }

  /** A table's log holds times and random ids, and the names of Iceberg's files hold task ids. */
  private static String digest(Case write, Path output) throws IOException {
    FileUtils.deleteDirectory(output.resolve("_delta_log").toFile());
    Object files =
        write.isIceberg()
            ? FileDigests.of(output.resolve("data")).values()
            : FileDigests.of(output);
    return DigestUtils.sha256Hex(files.toString());
  }

  private static Sample sample(Engine engine, Path output) throws JMException, SQLException {
    long bytes = allocatedBytes();
    long cpu = PROCESS.getProcessCpuTime();
    long wall = System.nanoTime();
    engine.run(output);
    return new Sample(
        (System.nanoTime() - wall) / 1e9,
        Math.max(CPU_TICK_SECONDS, (PROCESS.getProcessCpuTime() - cpu) / 1e9),
        (allocatedBytes() - bytes) / (double) (1 << 20));
  }

  /** By name, since Java 17 gained this count in an update (17.0.9). It includes ended threads. */
  private static long allocatedBytes() throws JMException {
    return (long)
        ManagementFactory.getPlatformMBeanServer()
            .getAttribute(
                new ObjectName(ManagementFactory.THREAD_MXBEAN_NAME), "TotalThreadAllocatedBytes");
  }
}
