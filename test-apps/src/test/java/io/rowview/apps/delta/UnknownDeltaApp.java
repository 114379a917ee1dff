package io.rowview.apps.delta;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * A Delta whose tracker has been changed keeps the encoder, and its reports say why it gets no
 * more.
 */
public final class UnknownDeltaApp {
  @RegisterExtension static final Spark spark = DeltaTable.session().set(Spark.VERIFY, 1);

  @Test
  void getsTheEncoderAlone() throws Exception {
    spark.prepare(Input.FLAT);
    DeltaTable.of(spark)
        .check(
            Write.of("unknown", DeltaApp.ROWS)
                .format("delta")
                .partitionBy("k")
                .uses("parquet")
                .declines("delta", "unknown-build: DeltaTaskStatisticsTracker.newRow differs")
                .declines("group", "unknown-build")
                .declines("views", "unknown-tracker"));
    assertThat(Spark.log())
        .anyMatch(line -> line.matches("rowview .*Delta Lake 4.0.1.*refused: delta .*"));
  }
}
