package io.rowview.apps.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An Iceberg whose writer has been changed runs stock, and its tasks still report. */
public final class UnknownIcebergApp {
  @RegisterExtension static final Spark spark = IcebergTable.session();

  @Test
  void runsStockAndSaysWhy() throws Exception {
    spark.prepare(Input.FLAT);
    TablePair.of(spark)
        .check(
            IcebergTable.statement("create table TABLE using iceberg as " + IcebergApp.FEW)
                .declines("iceberg", "unknown-build: ParquetWriter.checkSize differs")
                .avoids("parquet", "views")
                .expect(line -> assertThat(line.number("rows")).isEqualTo(9000)));
  }

  @Test
  void aSortByItsTransformIsLeftToSpark() throws Exception {
    Parity.check(
        spark,
        Write.of("plain files", "select id, k from {FLAT} sort by k, ice.system.bucket(3, id)")
            .uses("parquet")
            .declines("group", "unknown-build"));
  }
}
