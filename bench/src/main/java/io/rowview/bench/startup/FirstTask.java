package io.rowview.bench.startup;

import java.lang.management.ManagementFactory;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Runs one Spark task, and prints the JVM's wall time and CPU time up to its end, in milliseconds.
 */
public final class FirstTask {
  private FirstTask() {}

  public static void main(String[] arguments) {
    long rows =
        new JavaSparkContext("local[1]", "start-up")
            .parallelize(List.of(1))
            .map(row -> row)
            .count();
    long wall = ManagementFactory.getRuntimeMXBean().getUptime();
    long cpu = ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
    System.out.print(wall + " " + cpu);
    System.out.flush();
    Runtime.getRuntime().halt(rows == 1 ? 0 : 1);
  }
}
