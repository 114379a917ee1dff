package io.rowview;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Measures what the agent adds to a JVM's time up to the end of Spark's first task. */
@EnabledIfSystemProperty(named = "startup.pairs", matches = "\\d+")
class StartUpCostIT {
  private static final String OPENS = "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED";
  private static final String TEMPORARY = "-Djava.io.tmpdir=.";

  static final class FirstTask {
    public static void main(String[] arguments) {
      SparkConf conf =
          new SparkConf()
              .set("spark.ui.enabled", "false")
              .set("spark.driver.host", "127.0.0.1")
              .set("spark.driver.bindAddress", "127.0.0.1");
      long rows =
          new JavaSparkContext("local[1]", "start-up", conf)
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

  @Test
  void printsTheDifferencesOfPairedRuns(@TempDir Path folder) throws Exception {
    List<Long> stockWall = new ArrayList<>();
    List<Long> addedWall = new ArrayList<>();
    List<Long> addedCpu = new ArrayList<>();
    for (int pair = 0; pair < Integer.getInteger("startup.pairs"); pair++) {
      Jvm stock = Jvm.main(folder, FirstTask.class, Jvm.spark(), OPENS, TEMPORARY);
      Jvm agent = Jvm.main(folder, FirstTask.class, Jvm.spark(), OPENS, TEMPORARY, Jvm.agent(""));
      assertThat(agent.err()).contains("on: views+fills+parquet+orc+group+writers");
      stockWall.add(millis(stock, 0));
      addedWall.add(millis(agent, 0) - millis(stock, 0));
      addedCpu.add(millis(agent, 1) - millis(stock, 1));
    }
    print("stock, wall", stockWall);
    print("added, wall", addedWall);
    print("added, CPU", addedCpu);
  }

  private static long millis(Jvm jvm, int field) {
    assertThat(jvm.exit()).as(jvm.err()).isZero();
    return Long.parseLong(jvm.out().split(" ", -1)[field]);
  }

  private static void print(String name, List<Long> millis) {
    List<Long> sorted = millis.stream().sorted().toList();
    System.out.println(name + ": median " + sorted.get(sorted.size() / 2) + " ms of " + sorted);
  }
}
