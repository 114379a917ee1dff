package io.rowview.apps.failure;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.faults.Fault;
import io.rowview.apps.faults.Fault.Effect;
import io.rowview.apps.faults.SpillFiles;
import io.rowview.apps.faults.Stall;
import io.rowview.apps.faults.Step;
import io.rowview.apps.faults.WatchedCommitProtocol;
import io.rowview.apps.harness.Await;
import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * On real executors, a write ends with exactly stock's files, or fails with the old table whole.
 */
public final class ClusterFailuresApp {
  private static final String SLOWNESS = "spark.speculation.multiplier";
  private static final String NEVER = "1000000";

  /**
   * How a write commits. Spark deletes the old table before a static overwrite, so none is here.
   */
  enum Commit {
    ALGORITHM_1("append", 1),
    ALGORITHM_2("append", 2),
    DYNAMIC_OVERWRITE("overwrite", 1);

    private final String mode;
    private final int algorithm;

    Commit(String mode, int algorithm) {
      this.mode = mode;
      this.algorithm = algorithm;
    }

    Write write() {
      return Write.of(name(), "select id, k, word from {LAKE}")
          .partitionBy("k")
          .smallPages()
          .mode(mode)
          .option("partitionOverwriteMode", "dynamic")
          .option("mapreduce.fileoutputcommitter.algorithm.version", algorithm);
    }
  }

  @RegisterExtension
  static final Spark spark =
      new Spark()
          .watched()
          .set("spark.sql.files.maxPartitionBytes", "4m")
          .set("spark.speculation", true)
          .set("spark.speculation.quantile", 0.75)
          .set("spark.speculation.efficiency.enabled", false)
          .set(SLOWNESS, NEVER);

  private final Map<Commit, SortedMap<String, String>> stockFiles = new EnumMap<>(Commit.class);
  private Outcome oldTable;

  @BeforeAll
  void writeWithStock() throws Exception {
    spark.prepare(Input.LAKE);
    Write old = Write.of("old", "select -id id, int(id % 4 + 3) k, 'old' word from range(99)");
    oldTable = spark.runStock(old.partitionBy("k")).assertSucceeded();
    for (Commit commit : Commit.values()) {
      stockFiles.put(commit, spark.runStock(commit.write(), copyOfOldTable()).files());
    }
  }

  @AfterEach
  void leavesNoSpillFile() throws IOException {
    speculate(NEVER);
    WatchedCommitProtocol.beforeJobCommit = () -> {};
    Stall.release();
    assertThat(SpillFiles.list()).isEmpty();
  }

  @ParameterizedTest(name = "{0}")
  @EnumSource
  void keepsTheOldTableWhenAWriterThrows(Commit commit) throws Exception {
    for (Step step : List.of(Step.WRITE, Step.CLOSE)) {
      Outcome outcome = run(commit, Fault.of(Effect.THROW, step, 3));
      assertThat(outcome.assertFailedWith(Fault.MESSAGE).visibleFiles())
          .isEqualTo(oldTable.visibleFiles());
    }
  }

  @ParameterizedTest(name = "{0}")
  @EnumSource
  void survivesAFailedFirstAttempt(Commit commit) throws Exception {
    Outcome outcome = run(commit, Fault.of(Effect.THROW, Step.CLOSE, 4).inFirstAttempts(1));
    assertThat(outcome.assertSucceeded().files()).isEqualTo(stockFiles.get(commit));
    assertThat(outcome.events().taskErrors()).hasSize(4);
  }

  @ParameterizedTest(name = "{0}")
  @EnumSource
  void survivesASpeculativeDuplicate(Commit commit) throws Exception {
    speculate("1");
    Outcome outcome = run(commit, Fault.of(Effect.STALL, Step.CLOSE, 2).once());
    assertThat(outcome.events().sawSpeculativeTask()).isTrue();
    assertHasStocksTable(commit, outcome);
  }

  @ParameterizedTest(name = "{0}")
  @EnumSource
  void survivesAZombieThatFinishesAfterItsRetryCommitted(Commit commit) throws Exception {
    speculate("1");
    WatchedCommitProtocol.beforeJobCommit = ClusterFailuresApp::letTheZombieFinish;
    for (Step step : List.of(Step.CLOSE, Step.COMMIT)) {
      Outcome outcome = run(commit, Fault.of(Effect.STALL_DEAF, step, 1).once());
      assertThat(outcome.assertSucceeded().files()).isEqualTo(stockFiles.get(commit));
    }
  }

  @ParameterizedTest(name = "{0}")
  @EnumSource
  void survivesAnExecutorKilledMidWrite(Commit commit) throws Exception {
    Outcome outcome = run(commit, Fault.of(Effect.HALT, Step.CLOSE, 3).once());
    assertThat(outcome.events().taskEndReasons()).contains("ExecutorLostFailure");
    assertThat(outcome.assertSucceeded().files()).isEqualTo(stockFiles.get(commit));
  }

  @ParameterizedTest(name = "{0}")
  @EnumSource(names = {"ALGORITHM_1", "DYNAMIC_OVERWRITE"}) // Algorithm 2 promises nothing here.
  void keepsTheOldTableWhenTheJobIsCancelled(Commit commit) throws Exception {
    int earlier = Spark.report().size();
    CompletableFuture<Void> canceller =
        Stall.during(
            () -> {
              spark.session().sparkContext().cancelAllJobs();
              awaitEndOfFirstAttempt(earlier);
            });
    Outcome outcome = run(commit, Fault.of(Effect.STALL, Step.CLOSE, 2).once());
    canceller.join();
    assertThat(outcome.assertFailedWith("cancelled").visibleFiles())
        .isEqualTo(oldTable.visibleFiles());
  }

  private Outcome run(Commit commit, Fault fault) throws Exception {
    Await.until(
        "two executors and the driver are up",
        () -> spark.session().sparkContext().getExecutorMemoryStatus().size() == 3);
    Outcome outcome = spark.run(commit.write().planting(fault), copyOfOldTable());
    assertThat(outcome.report())
        .anyMatch(line -> line.patches().containsAll(List.of("group", "parquet", "writers")));
    return outcome;
  }

  /** A killed attempt may clean up after the job has, so stock too may leave hidden files. */
  private void assertHasStocksTable(Commit commit, Outcome outcome) throws IOException {
    SortedMap<String, String> expected = new TreeMap<>(stockFiles.get(commit));
    expected.remove("_SUCCESS");
    assertThat(outcome.assertSucceeded().visibleFiles()).isEqualTo(expected);
  }

  private Path copyOfOldTable() throws IOException {
    Path copy = spark.newFolder("table");
    FileUtils.copyDirectory(oldTable.folder().toFile(), copy.toFile());
    return copy;
  }

  /** Spark reads this anew for each stage. */
  private static void speculate(String slowness) {
    spark.session().sparkContext().conf().set(SLOWNESS, slowness);
  }

  private static void letTheZombieFinish() {
    try {
      int earlier = Spark.report().size();
      assertThat(Stall.release()).as("a zombie was waiting").isTrue();
      awaitEndOfFirstAttempt(earlier);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void awaitEndOfFirstAttempt(int earlierLines) {
    Await.until(
        "the first task's first attempt has ended",
        () ->
            Spark.report().stream()
                .skip(earlierLines)
                .anyMatch(line -> line.number("partition") == 0 && line.number("attempt") == 0));
  }
}
