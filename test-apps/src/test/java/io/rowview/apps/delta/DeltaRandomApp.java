package io.rowview.apps.delta;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.rowview.apps.fork.Build;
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

/**
 * Random tables, from rows and from batches, with random settings. Each release has its own seeds.
 */
public final class DeltaRandomApp {
  private static final int TABLES = Build.count("tables", 3);

  @RegisterExtension
  static final Spark spark =
      DeltaTable.session()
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
    DeltaTable.of(spark, "create table TABLE using delta as " + RandomMerge.TARGET)
        .checkFailure(
            DeltaTable.statement("merge", RandomMerge.AMBIGUOUS),
            "DELTA_MULTIPLE_SOURCE_ROW_MATCHING_TARGET_ROW_IN_MERGE");
  }

  private static void checkMerge(long seed) throws Exception {
    RandomTable table = new RandomTable(seed);
    table.keyed(spark, "keyed");
    DeltaTable target =
        DeltaTable.of(spark, "create table TABLE using delta as " + RandomMerge.TARGET);
    Write merge =
        DeltaTable.statement("merge", RandomMerge.draw(table))
            .set("spark.sql.autoBroadcastJoinThreshold", -1)
            .set("spark.sql.codegen.maxFields", 1000)
            .set("spark.sql.shuffle.partitions", 1)
            .set(Spark.VERIFY, table.oneOf(0, 1))
            .uses("delta");
    if (!spark.isAtLeast("4.0")) {
      // By default Spark 3.5 hands the fields of some MERGEs to a method, where no proof follows.
      target.check(merge);
      merge.set("spark.sql.codegen.splitConsumeFuncByOperator", false);
    }
    target.check(merge.uses("splice"));
  }

  private static LongStream seeds() {
    long first = Long.getLong("apps.seed", System.getProperty("apps.spark").hashCode() * 1000L);
    // Delta has no intervals.
    return LongStream.iterate(first, seed -> seed + 1)
        .filter(
            seed -> !new RandomTable(seed).in(spark.session()).schema().sql().contains("INTERVAL"))
        .limit(TABLES);
  }

  private static void check(long seed) throws Exception {
    RandomTable table = new RandomTable(seed);
    Dataset<Row> made = table.in(spark.session());
    // Delta refuses to create a table with NOT NULL inside an array or a map.
    Dataset<Row> rows = spark.session().createDataFrame(made.javaRDD(), made.schema().asNullable());
    DeltaTable.of(spark).check(withRandomSettings(table, Write.of(seed + " rows", unused -> rows)));

    Path source =
        spark.runStock(Write.of(seed + " source", unused -> rows)).assertSucceeded().folder();
    Write batches =
        Write.of(seed + " batches", unused -> spark.session().read().parquet(source.toString()))
            .set("spark.sql.parquet.columnarReaderBatchSize", table.oneOf(9, 100, 4096))
            .set("spark.sql.columnVector.offheap.enabled", table.oneOf(false, true))
            .fromBatches();
    DeltaTable.of(spark).check(withRandomSettings(table, batches));
  }

  private static Write withRandomSettings(RandomTable draw, Write write) {
    if (draw.oneOf(false, true)) {
      write.partitionBy("k").uses("group");
    }
    String rebase = draw.oneOf("CORRECTED", "LEGACY");
    return write
        .format("delta")
        .uses("delta", "parquet")
        .option("maxRecordsPerFile", draw.oneOf(0, 77, 1111))
        .set(Spark.WRITERS, draw.oneOf(1, 3))
        .set(Spark.VERIFY, draw.oneOf(0, 0, 1))
        .set("spark.sql.parquet.datetimeRebaseModeInWrite", rebase)
        .set("spark.sql.parquet.int96RebaseModeInWrite", rebase)
        .set(
            "spark.databricks.delta.properties.defaults.dataSkippingNumIndexedCols",
            draw.oneOf(3, 32, -1));
  }
}
