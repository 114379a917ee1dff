package io.rowview.apps.iceberg;

import static io.rowview.apps.iceberg.IcebergTable.statement;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.compare.ReportLine;
import io.rowview.apps.faults.Fault;
import io.rowview.apps.faults.Saboteur;
import io.rowview.apps.faults.Step;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** After a second attempt, the table has each of the input's rows once, with stock's metrics. */
public final class IcebergRetriesApp {
  @RegisterExtension static final Spark spark = IcebergTable.session().watched().local("1,4");

  @Test
  void afterAFaultInTheStoreAndOneInRowview() throws Exception {
    IcebergTable stock =
        IcebergTable.of(spark, statement(IcebergFailuresApp.TABLE), IcebergFailuresApp.append());
    for (Write write :
        List.of(
            IcebergFailuresApp.append()
                .planting(Fault.of(Fault.Effect.THROW, Step.CLOSE, 3).once()),
            IcebergFailuresApp.append()
                .set(Saboteur.SETTING, Saboteur.Bug.PARQUET_STATISTICS)
                .set(Spark.VERIFY, 1))) {
      IcebergTable retried = IcebergTable.of(spark, statement(IcebergFailuresApp.TABLE));
      List<ReportLine> attempts = retried.run(write).assertSucceeded().report();
      assertThat(attempts).map(line -> line.text("status")).containsExactly("failed", "succeeded");
      assertThat(attempts.get(0).patches()).contains("iceberg");
      assertThat(retried.records()).isEqualTo(stock.records());
      assertThat(new HashSet<>(retried.read().collectAsList()))
          .hasSize((int) retried.read().count())
          .isEqualTo(new HashSet<>(spark.sql("select id, k, word from {FLAT}").collectAsList()));
    }
  }
}
