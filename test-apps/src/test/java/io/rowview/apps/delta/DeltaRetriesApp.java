package io.rowview.apps.delta;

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

/** After a second attempt, the table has each of the input's rows once, with stock's statistics. */
public final class DeltaRetriesApp {
  @RegisterExtension static final Spark spark = DeltaTable.session().watched().local("1,4");

  @Test
  void afterAFaultInTheStoreAndOneInRowview() throws Exception {
    DeltaTable table = DeltaTable.of(spark, DeltaFailuresApp.TABLE);
    DeltaTable stock = table.copy();
    spark.runStock(DeltaFailuresApp.append(), stock.folder()).assertSucceeded();

    for (Write write :
        List.of(
            DeltaFailuresApp.append().planting(Fault.of(Fault.Effect.THROW, Step.CLOSE, 3).once()),
            DeltaFailuresApp.append()
                .set(Saboteur.SETTING, Saboteur.Bug.WRONG_BOUND)
                .set(Spark.VERIFY, 1))) {
      DeltaTable retried = table.copy();
      List<ReportLine> attempts = retried.run(write).assertSucceeded().writes();

      assertThat(attempts).map(line -> line.text("status")).containsExactly("failed", "succeeded");
      assertThat(attempts.get(0).patches()).contains("delta");
      assertThat(retried.recordsSince(1)).isEqualTo(stock.recordsSince(1));
      assertThat(new HashSet<>(retried.read().collectAsList()))
          .hasSize((int) retried.read().count())
          .isEqualTo(new HashSet<>(spark.sql("select id, k, word from {FLAT}").collectAsList()));
    }
  }
}
