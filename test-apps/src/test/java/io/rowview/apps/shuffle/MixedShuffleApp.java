package io.rowview.apps.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.faults.Fault;
import io.rowview.apps.faults.Step;
import io.rowview.apps.harness.Await;
import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.List;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Shuffles between two executors, of which only one has the agent. */
public final class MixedShuffleApp {
  @RegisterExtension
  static final Spark spark =
      new Spark()
          .watched()
          .set("spark.sql.autoBroadcastJoinThreshold", -1)
          .set("spark.sql.adaptive.enabled", false)
          .set("spark.sql.shuffle.partitions", 8)
          .set("spark.sql.files.maxPartitionBytes", "4m")
          .set("spark.shuffle.io.maxRetries", 0);

  @BeforeAll
  void writeInputs() {
    spark.prepare(Input.FLAT, Input.LAKE);
  }

  @Test
  void joinsRowsThatEitherExecutorHasPlaced() throws Exception {
    String keys = "id, string(id) s, cast(id as decimal(9)) d, cast(id as decimal(30)) wide";
    for (String using : List.of("id, s, d", "wide")) {
      String side = "(select " + keys + " from range(0, 40000, 1, 8))";
      Write join =
          Write.of(
              "join", "select a.* from " + side + " a join " + side + " b using (" + using + ")");

      Outcome mixed = runOnBoth(join);

      assertThat(rowsByFile(mixed)).hasSize(40_000).isEqualTo(rowsByFile(spark.runStock(join)));
    }
  }

  @Test
  void placesEachRowOnceAfterAnExecutorIsLost() throws Exception {
    Write write = Write.of("in turn", "select /*+ repartition(8) */ * from {LAKE}");
    List<Row> stock = rowsByFile(spark.runStock(write));

    Outcome mixed = runOnBoth(write.planting(Fault.of(Fault.Effect.HALT, Step.CLOSE, 1).once()));

    assertThat(mixed.events().taskEndReasons()).contains("ExecutorLostFailure");
    assertThat(rowsByFile(mixed)).hasSize(20_000).isEqualTo(stock);
  }

  private static Outcome runOnBoth(Write write) throws Exception {
    Await.until(
        "two executors and the driver are up",
        () -> spark.session().sparkContext().getExecutorMemoryStatus().size() == 3);
    Outcome outcome = spark.run(write).assertSucceeded();
    assertThat(outcome.report())
        .anyMatch(line -> !line.isWrite() && line.patches().contains("shuffle"))
        .allMatch(line -> line.number("executor") % 2 == 1)
        .hasSizeLessThan(outcome.events().taskEndReasons().size());
    return outcome;
  }

  /** The order within a file is that in which its blocks were fetched. */
  private static List<Row> rowsByFile(Outcome outcome) {
    return spark
        .session()
        .read()
        .parquet(outcome.assertSucceeded().folder().toString())
        .selectExpr("*", "left(_metadata.file_name, 10) file")
        .sort("id")
        .collectAsList();
  }
}
