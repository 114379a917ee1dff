package io.rowview.apps.iceberg;

import static io.rowview.apps.iceberg.IcebergTable.encoded;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.rowview.apps.compare.ReportLine;
import io.rowview.apps.fork.Build;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.RandomMerge;
import io.rowview.apps.harness.RandomTable;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.nio.file.Path;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Random tables, from rows, Spark's batches and Iceberg's. Each release has its own seeds. */
public final class IcebergRandomApp {
  private static final int TABLES = Build.count("tables", 3);

  @RegisterExtension
  static final Spark spark =
      IcebergTable.session()
          .set("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED")
          .set("spark.sql.parquet.int96RebaseModeInWrite", "CORRECTED");

  @TestFactory
  Stream<DynamicTest> matchesStock() {
    return seeds().mapToObj(seed -> dynamicTest("seed " + seed, () -> check(seed)));
  }

  @TestFactory
  Stream<DynamicTest> mergesAsStockDoes() {
    return seeds().mapToObj(seed -> dynamicTest("seed " + seed, () -> checkMerge(seed)));
  }

  @Test
  void refusesTwoMatchesForOneRow() throws Exception {
    new RandomTable(seeds().findFirst().orElseThrow()).keyed(spark, "keyed");
    TablePair.of(spark, IcebergApp.create("", "'format-version' = 2", RandomMerge.TARGET))
        .checkFailure(IcebergTable.statement(RandomMerge.AMBIGUOUS), "MERGE_CARDINALITY_VIOLATION");
  }

  private static void checkMerge(long seed) throws Exception {
    RandomTable table = new RandomTable(seed);
    table.keyed(spark, "keyed");
    String properties =
        "'format-version' = 2, 'write.parquet.row-group-size-bytes' = 300000, 'write.merge.mode' = '%s'"
            .formatted(table.oneOf("copy-on-write", "merge-on-read"));
    TablePair tables = TablePair.of(spark, IcebergApp.create("", properties, RandomMerge.TARGET));
    Write merge =
        encoded(RandomMerge.draw(table))
            .set("spark.sql.autoBroadcastJoinThreshold", -1)
            .set("spark.sql.codegen.maxFields", 1000)
            .set(Spark.VERIFY, table.oneOf(0, 1));

    Outcome outcome = tables.write(merge);

    assertThat(outcome.report()).flatMap(ReportLine::patches).contains("scan", "splice");
    assertThat(tables.patched().records()).isEqualTo(tables.stock().records());
    assertThat(tables.patched().counts()).isNotEmpty().isEqualTo(tables.stock().counts());
  }

  private static LongStream seeds() {
    long first = Long.getLong("apps.seed", System.getProperty("apps.spark").hashCode() * 1000L);
    // Iceberg has no intervals.
    return LongStream.iterate(first, seed -> seed + 1)
        .filter(
            seed -> !new RandomTable(seed).in(spark.session()).schema().sql().contains("INTERVAL"))
        .limit(TABLES);
  }

  private static void check(long seed) throws Exception {
    RandomTable table = new RandomTable(seed);
    Dataset<Row> rows = table.in(spark.session());
    rows.createOrReplaceTempView("rows");
    Path source =
        spark.runStock(Write.of(seed + " source", unused -> rows)).assertSucceeded().folder();
    spark.session().read().parquet(source.toString()).createOrReplaceTempView("batches");

    TablePair.of(spark).check(create(table, "select * from rows"));
    TablePair tables = TablePair.of(spark);
    tables.write(
        create(table, "select * from batches")
            .set("spark.sql.parquet.columnarReaderBatchSize", table.oneOf(9, 100, 4096))
            .set("spark.sql.columnVector.offheap.enabled", table.oneOf(false, true)));
    tables.check(
        encoded("insert into TABLE select * from TABLE").set(Spark.VERIFY, table.oneOf(0, 1)));
  }

  private static Write create(RandomTable draw, String query) {
    String properties =
        """
        'write.parquet.row-group-size-bytes' = %d, 'write.parquet.page-size-bytes' = %d,
        'write.parquet.page-row-limit' = %d, 'write.parquet.dict-size-bytes' = %d,
        'write.parquet.compression-codec' = '%s', 'write.metadata.metrics.default' = '%s',
        'write.target-file-size-bytes' = %d, 'write.parquet.page-version' = '%s',
        'write.distribution-mode' = 'none',
        'write.spark.fanout.enabled' = true"""
            .formatted(
                draw.oneOf(1, 700, 9000, 1 << 22),
                draw.oneOf(100, 2000, 1 << 20),
                draw.oneOf(50, 20_000),
                draw.oneOf(64, 3000, 1 << 21),
                draw.oneOf("zstd", "snappy", "uncompressed"),
                draw.oneOf("full", "truncate(2)", "counts"),
                draw.oneOf(20_000, 1 << 29),
                draw.oneOf("v1", "v1", "v2"));
    return encoded(IcebergApp.create(draw.oneOf("", "partitioned by (k)"), properties, query))
        .set(Spark.VERIFY, draw.oneOf(0, 0, 1));
  }
}
