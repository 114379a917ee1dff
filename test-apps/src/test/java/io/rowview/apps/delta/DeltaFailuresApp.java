package io.rowview.apps.delta;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.faults.Fault;
import io.rowview.apps.faults.Saboteur;
import io.rowview.apps.faults.Step;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * A task that fails or is killed, and has no second attempt, leaves the table at its old version.
 */
public final class DeltaFailuresApp {
  static final String TABLE =
      "create table TABLE using delta partitioned by (k) as select id, k, word from {FLAT} where id < 10";
  static final String ROWS = "select id, k, word from {FLAT} where id >= 10";

  @RegisterExtension
  static final Spark spark = DeltaTable.session().watched().set(Spark.WRITERS, 3);

  private DeltaTable table;

  static Write append() {
    return Write.of("append", ROWS).format("delta").mode("append");
  }

  @BeforeAll
  void createTable() throws Exception {
    table = DeltaTable.of(spark, TABLE);
  }

  @AfterEach
  void theTableIsAsItWas() {
    assertThat(table.commits()).isOne();
    assertThat(table.read().collectAsList()).hasSize(10);
  }

  @Test
  void aFailedTask() throws Exception {
    for (Step step : List.of(Step.OPEN, Step.WRITE, Step.CLOSE)) {
      Write write = append().planting(Fault.of(Fault.Effect.THROW, step, 3)).uses("delta", "group");
      table.run(write).assertFailedWith(Fault.MESSAGE).assertTookPathOf(write);
    }
  }

  @Test
  void aKilledTask() throws Exception {
    Write write = append().planting(Fault.of(Fault.Effect.CANCEL, Step.CLOSE, 2)).uses("delta");
    table.run(write).assertFailedWith("cancelled").assertTookPathOf(write);
  }

  @Test
  void verifyCatchesAWrongBoundBeforeTheCommit() throws Exception {
    Write spoiled = append().set(Saboteur.SETTING, Saboteur.Bug.WRONG_BOUND);
    DeltaTable unverified = table.copy();
    unverified.run(spoiled).assertSucceeded();
    assertThat(unverified.read().where("id > 8990").collectAsList())
        .as("rows that readers find")
        .hasSizeLessThan(9);

    spoiled.set(Spark.VERIFY, 1);
    String message = "the table's statistics have another value for the maximum of column id";
    table.run(spoiled).assertFailedWith(message);
    table.run(spoiled.set("spark.sql.maxConcurrentOutputFileWriters", 9)).assertFailedWith(message);
  }
}
