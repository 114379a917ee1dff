package io.rowview.apps.iceberg;

import static io.rowview.apps.iceberg.IcebergTable.fromBatches;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Spark;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Hundreds of open files, in a heap that has little more room than stock needs for them. */
public final class IcebergFanOutApp {
  @RegisterExtension static final Spark spark = IcebergTable.session();

  @Test
  void keepsFourHundredFilesOpen() throws Exception {
    spark.prepare(Input.LONG);
    String properties =
        "'write.distribution-mode' = 'none', 'write.spark.fanout.enabled' = true, 'write.parquet.page-size-bytes' = 65536";
    String rows = "select id, k, text, id * 7 a, string(id % 77) b, int(id % 400) p from {LONG}";
    assertThat(
            TablePair.of(spark)
                .check(fromBatches(IcebergApp.create("partitioned by (p)", properties, rows))))
        .hasSize(400);
  }
}
