package io.rowview.apps.memory;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.faults.Fault;
import io.rowview.apps.faults.Fault.Effect;
import io.rowview.apps.faults.SpillFiles;
import io.rowview.apps.faults.Stall;
import io.rowview.apps.faults.Step;
import io.rowview.apps.faults.TaskWatch;
import io.rowview.apps.harness.Await;
import io.rowview.apps.harness.Events;
import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Rows;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One task whose input is several times the heap. */
public final class SpillApp {
  private static final String SOME = "select * from {GIGABYTE} where id < 150000";

  @RegisterExtension
  static final Spark spark = new Spark().watched().set("spark.diskStore.subDirectories", 1);

  @BeforeAll
  void hasAQuarterOfTheInputAsHeap() {
    assertThat(Runtime.getRuntime().maxMemory()).isLessThanOrEqualTo(256L << 20);
    spark.prepare(Input.GIGABYTE);
  }

  @AfterEach
  void leavesNoSpillFile() {
    assertThat(SpillFiles.list()).isEmpty();
  }

  @Test
  void putsEveryRowOfBatchesInItsFolder() throws Exception {
    Write write = grouped("batches", "select * from {GIGABYTE}", "k").fromBatches();
    Outcome one = assertSpilledAllRows(write, "k");
    Outcome four = spark.run(write.set(Spark.WRITERS, 4).uses("writers")).assertSucceeded();
    assertThat(four.assertTookPathOf(write).files()).isEqualTo(one.files());
  }

  @Test
  void putsEverySkewedRowInItsFolder() throws Exception {
    Write write =
        grouped("skewed", "select * from {GIGABYTE}", "skewed").set(Spark.DISABLE, "views");
    assertSpilledAllRows(write.fromRows(), "skewed");
  }

  @Test
  void putsEveryRowOfARewrittenStageInItsFolder() throws Exception {
    assertSpilledAllRows(
        grouped("rewritten", "select * from {GIGABYTE} where id + 1 > 0", "k").fromBatches(), "k");
  }

  @Test
  void keepsTheUsersOrder() throws Exception {
    Write write = grouped("sorted", "select * from {GIGABYTE} sort by k, text desc", "k");
    Outcome outcome = assertSpilledAllRows(write.fromBatches(), "k");
    assertThat(outcome.files()).isEqualTo(spark.runStock(write).assertSucceeded().files());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "repartition(4, id)",
        "repartition(201, id)",
        "repartition(4)",
        "repartition(201)"
      })
  void shufflesEveryRow(String hint) throws Exception {
    String sums = "select count(*), sum(hash(id, text, pair)) from ";
    List<Row> results = new ArrayList<>();
    Write query =
        Write.by(
            hint,
            (session, folder) ->
                results.add(
                    session.sql(sums + "(select /*+ " + hint + " */ * from {GIGABYTE})").first()));

    Outcome outcome = spark.run(query).assertSucceeded();

    assertThat(outcome.report().get(0).patches()).contains("shuffle", "views");
    assertThat(outcome.events().sqlTotal("data size")).isGreaterThan(1_000_000_000L);
    assertThat(results).containsExactly(spark.sql(sums + "{GIGABYTE}").first());
  }

  @Test
  void passesVerificationThoughBothSidesSpill() throws Exception {
    Write write =
        grouped("verified", SOME, "k").option("maxRecordsPerFile", 5000).set(Spark.VERIFY, 1);
    Outcome outcome = spark.run(write).assertSucceeded().assertTookPathOf(write);
    assertThat(outcome.events().taskTotal("/Disk Bytes Spilled")).isPositive();
    assertThat(outcome.report().get(0).text("verify")).isEqualTo("true");
  }

  @Test
  void stopsWhenKilledWhileGrouping() throws Exception {
    CompletableFuture<Void> killer =
        Await.meanwhile(
            () -> {
              Await.until("the task spills", () -> !SpillFiles.list().isEmpty());
              spark.session().sparkContext().cancelAllJobs();
            });
    Write write = grouped("killed early", "select * from {GIGABYTE}", "k");
    assertLeftNothing(spark.run(write).assertFailedWith("cancelled"));
    killer.join();
  }

  @ParameterizedTest(name = "{0} writers")
  @ValueSource(ints = {1, 4})
  void stopsWhenKilledWhileWriting(int writers) throws Exception {
    Write write = grouped("killed late", SOME, "k").set(Spark.WRITERS, writers);
    Outcome outcome = spark.run(write.planting(Fault.of(Effect.CANCEL, Step.OPEN, 2)));
    assertLeftNothing(outcome.assertFailedWith("cancelled").assertTookPathOf(write));
    assertThat(TaskWatch.latest().count(Step.COMMIT)).as("commits after the kill").isZero();
  }

  @Test
  void failsWhenTheOutputDiskFails() throws Exception {
    Write write = grouped("output", SOME, "k").planting(Fault.of(Effect.THROW, Step.CLOSE, 3));
    assertLeftNothing(spark.run(write).assertFailedWith(Fault.MESSAGE).assertTookPathOf(write));
  }

  @Test
  void failsWhenItCannotSpill() throws Exception {
    Path folder =
        SparkEnv.get().blockManager().diskBlockManager().getFile("any").toPath().getParent();
    Path aside = Files.move(folder, folder.resolveSibling("aside"));
    Files.createFile(folder);
    try {
      Outcome outcome = spark.run(grouped("no disk", SOME, "k"));
      assertLeftNothing(outcome.assertFailedWith("Not a directory"));
    } finally {
      Files.delete(folder);
      Files.move(aside, folder);
    }
  }

  @Test
  void failsWhenTheDiskLosesSpilledRows() throws Exception {
    CompletableFuture<Void> loss =
        Stall.during(
            () -> {
              assertThat(SpillFiles.list()).isNotEmpty();
              for (Path spill : SpillFiles.list()) {
                try (RandomAccessFile file = new RandomAccessFile(spill.toFile(), "rw")) {
                  file.setLength(file.length() / 2);
                }
              }
            });
    Write write = grouped("lost", SOME, "k").planting(Fault.of(Effect.STALL, Step.OPEN, 1));
    assertLeftNothing(spark.run(write).assertFailedWith("Exception").assertTookPathOf(write));
    loss.join();
  }

  static Write grouped(String name, String query, String key) {
    return Write.of(name, query)
        .partitionBy(key)
        .option("parquet.block.size", 1 << 20)
        .uses("group", "parquet");
  }

  private static Outcome assertSpilledAllRows(Write write, String key) throws Exception {
    Outcome outcome = spark.run(write).assertSucceeded().assertTookPathOf(write);
    assertThat(outcome.report()).hasSize(1);
    Events events = outcome.events();
    assertThat(events.taskTotal("/Disk Bytes Spilled")).isPositive();
    assertThat(events.taskTotal("/Memory Bytes Spilled")).isGreaterThan(512L << 20);
    assertThat(events.taskTotal("/Peak Execution Memory")).isBetween(1L << 20, 256L << 20);
    assertThat(events.sqlTotal("spill size")).isPositive();
    assertThat(events.sqlTotal("peak memory")).isPositive();
    Dataset<Row> input = spark.read(Input.GIGABYTE);
    assertThat(Rows.digest(Rows.read(spark, outcome, input.schema())))
        .as("rows, each with the %s of its folder", key)
        .isEqualTo(Rows.digest(input));
    return outcome;
  }

  private static void assertLeftNothing(Outcome outcome) throws IOException {
    assertThat(outcome.visibleFiles()).isEmpty();
    assertThat(outcome.report()).singleElement().matches(it -> !it.text("error").isEmpty());
  }
}
