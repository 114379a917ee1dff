package io.rowview.apps.install;

import io.rowview.apps.delta.DeltaTable;
import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.iceberg.IcebergTable;
import io.rowview.apps.iceberg.TablePair;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Writes that need every hook of both table formats, however they and rowview have come into the
 * executor.
 */
public final class TablesInstalledApp {
  @RegisterExtension static final Spark spark = IcebergTable.withCatalog(DeltaTable.session());

  @Test
  void deltaGetsEveryPatch() throws Exception {
    DeltaTable.of(
            spark,
            "create table TABLE (id bigint not null, word string, tag string) using delta partitioned by (tag)")
        .check(
            DeltaTable.statement("insert", "insert into TABLE select id, word, tag from {FLAT}")
                .uses("delta", "parquet", "views", "group")
                .fromBatches());
  }

  @Test
  void icebergGetsEveryPatch() throws Exception {
    spark.prepare(Input.FLAT);
    TablePair tables = TablePair.of(spark);
    tables.check(
        IcebergTable.fromBatches(
            "create table TABLE using iceberg as select id, word, f64 from {FLAT}"));
    tables.check(IcebergTable.fromBatches("insert into TABLE select * from TABLE"));
  }
}
