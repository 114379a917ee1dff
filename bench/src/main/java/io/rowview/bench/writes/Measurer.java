package io.rowview.bench.writes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.OperatingSystemMXBean;
import io.rowview.apps.compare.RepeatableBytes;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongSupplier;
import javax.management.JMException;
import javax.management.ObjectName;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.SparkSession;

/**
 * The JVM of one arm: for each workload's number on its input, it does one run and prints a sample.
 */
public final class Measurer {
  static final String ANSWER = "answer: ";
  static final String REPORT = "report.jsonl";
  static final String OUTPUTS = "output";

  /** Linux counts a process's time in ticks, and a very short run may see none. */
  private static final double CPU_TICK_SECONDS = 0.01;

  private static final OperatingSystemMXBean PROCESS =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

  private final Assignment assignment;
  private final LongSupplier taskNanos;

  private Measurer(Assignment assignment, LongSupplier taskNanos) {
    this.assignment = assignment;
    this.taskNanos = taskNanos;
  }

  public static void main(String[] arguments) throws IOException, JMException, SQLException {
    Assignment assignment = Json.MAPPER.readValue(new File(arguments[0]), Assignment.class);
    if (assignment.arm() == Arm.DUCKDB) {
      try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
          Statement database = connection.createStatement()) {
        database.execute("set autoinstall_known_extensions = false");
        database.execute("set threads = " + assignment.slots());
        new Measurer(assignment, PROCESS::getProcessCpuTime).serve(t -> new DuckCopy(database, t));
      }
      return;
    }
    try (SparkSession spark = SparkSession.builder().getOrCreate()) {
      new Measurer(assignment, TaskClock.startedIn(spark.sparkContext())::nanos)
          .serve(workload -> sparkEngine(spark, assignment, workload));
    }
  }

  private static Engine sparkEngine(SparkSession spark, Assignment assignment, Workload workload) {
    if (assignment.arm().isScan()) {
      return new SparkScan(spark, workload);
    }
    SparkWrite write =
        new SparkWrite(spark, assignment.arm(), workload, Path.of(assignment.work(), REPORT));
    return assignment.arm() == Arm.FLOOR ? new Floor(spark, write) : write;
  }

  private void serve(Function<Workload, Engine> engines)
      throws IOException, JMException, SQLException {
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    System.out.println(ANSWER);
    Path outputs = Path.of(assignment.work(), OUTPUTS);
    int runs = 0;
    for (String request = requests.readLine(); request != null; ) {
      String current = request;
      Workload workload = assignment.workloads().get(Integer.parseInt(current));
      Engine engine = engines.apply(workload);
      for (; current.equals(request); request = requests.readLine()) {
        // Delta remembers a table by its path.
        Path output = Files.createDirectories(outputs).resolve("run" + runs++);
        Sample sample = sample(engine, workload.write(), output);
        FileUtils.deleteDirectory(outputs.toFile());
        System.out.println(ANSWER + Json.MAPPER.writeValueAsString(sample));
      }
    }
  }

  private Sample sample(Engine engine, Case write, Path output)
      throws IOException, JMException, SQLException {
    engine.prepare(output);
    Optional<RunLog> log =
        assignment.logsEvents() ? Optional.of(RunLog.start(assignment, output)) : Optional.empty();
    long tasks = taskNanos.getAsLong();
    long bytes = allocatedBytes();
    long cpu = PROCESS.getProcessCpuTime();
    long wall = System.nanoTime();
    engine.run(output);
    return new Sample(
        (System.nanoTime() - wall) / 1e9,
        Math.max(CPU_TICK_SECONDS, (PROCESS.getProcessCpuTime() - cpu) / 1e9),
        (taskNanos.getAsLong() - tasks + engine.ownTaskNanos()) / 1e9,
        (allocatedBytes() - bytes) / (double) (1 << 20),
        engine.check(output),
        assignment.arm().writesStocksFiles() ? digest(write, output) : "",
        log.map(RunLog::finish).orElse(""));
  }

  /**
   * The log of a table or a stream holds times and random ids, and the names of Iceberg's files
   * hold task ids.
   */
  private static String digest(Case write, Path output) throws IOException {
    FileUtils.deleteDirectory(output.resolve("_delta_log").toFile());
    FileUtils.deleteDirectory(output.resolve("_spark_metadata").toFile());
    if (write.isText() && write.isSpread()) {
      sortLines(output);
    }
    Object files =
        write.isIceberg()
            ? RepeatableBytes.digests(output.resolve("data")).values().stream().sorted().toList()
            : RepeatableBytes.digests(output);
    return DigestUtils.sha256Hex(files.toString());
  }

  /** Stock changes the order of a file's rows if its sort spills. */
  private static void sortLines(Path output) throws IOException {
    for (File file : FileUtils.listFiles(output.toFile(), null, true)) {
      if (file.getName().endsWith(".crc")) {
        Files.delete(file.toPath());
      } else {
        Files.write(file.toPath(), Files.readAllLines(file.toPath()).stream().sorted().toList());
      }
    }
  }

  /** By name, since Java 17 gained this count in an update (17.0.9). It includes ended threads. */
  private static long allocatedBytes() throws JMException {
    return (long)
        ManagementFactory.getPlatformMBeanServer()
            .getAttribute(
                new ObjectName(ManagementFactory.THREAD_MXBEAN_NAME), "TotalThreadAllocatedBytes");
  }
}
