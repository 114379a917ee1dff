package io.rowview.apps.iceberg;

import static io.rowview.apps.iceberg.IcebergTable.fromBatches;
import static io.rowview.apps.iceberg.IcebergTable.statement;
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
 * A task that fails or is killed, and has no second attempt, leaves the table at its old snapshot.
 */
public final class IcebergFailuresApp {
  static final String TABLE =
      IcebergApp.create(
          "partitioned by (k)",
          "'write.distribution-mode' = 'none', 'write.spark.fanout.enabled' = true, 'write.parquet.row-group-size-bytes' = 9000",
          "select id, k, word from {FLAT} where id < 10");

  @RegisterExtension static final Spark spark = IcebergTable.session().watched();

  private IcebergTable table;

  static Write append() {
    return fromBatches("insert into TABLE select id, k, word from {FLAT} where id >= 10");
  }

  @BeforeAll
  void createTable() throws Exception {
    table = IcebergTable.of(spark, statement(TABLE));
  }

  @AfterEach
  void theTableIsAsItWas() {
    assertThat(table.snapshots()).isOne();
    assertThat(table.read().collectAsList()).hasSize(10);
  }

  @Test
  void aFailedTask() throws Exception {
    for (Step step : List.of(Step.OPEN, Step.WRITE, Step.CLOSE)) {
      Write write = append().planting(Fault.of(Fault.Effect.THROW, step, 3));
      table.run(write).assertFailedWith(Fault.MESSAGE).assertTookPathOf(write);
    }
  }

  @Test
  void aKilledTask() throws Exception {
    Write write = append().planting(Fault.of(Fault.Effect.CANCEL, Step.OPEN, 2));
    table.run(write).assertFailedWith("cancelled").assertTookPathOf(write);
  }

  @Test
  void verifyCatchesAWrongBoundBeforeTheCommit() throws Exception {
    int files = table.filesOnDisk().size();
    table
        .run(append().set(Saboteur.SETTING, Saboteur.Bug.PARQUET_STATISTICS).set(Spark.VERIFY, 1))
        .assertFailedWith("the manifest would have another lower bound for column id");
    assertThat(table.filesOnDisk()).hasSize(files);
  }
}
