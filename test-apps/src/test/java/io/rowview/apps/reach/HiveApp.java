package io.rowview.apps.reach;

import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tables in a Hive metastore. */
public final class HiveApp {
  private static final String CONVERT_PARQUET = "spark.sql.hive.convertMetastoreParquet";
  private static final String CONVERT_ORC = "spark.sql.hive.convertMetastoreOrc";

  @RegisterExtension
  static final Spark spark =
      new Spark()
          .set("spark.sql.catalogImplementation", "hive")
          .set("spark.hadoop.javax.jdo.option.ConnectionURL", "jdbc:derby:memory:hive;create=true")
          .set("spark.hadoop.hive.exec.scratchdir", Spark.WORK.resolve("tmp/hive"))
          .set("spark.hadoop.hive.exec.dynamic.partition.mode", "nonstrict");

  @TestFactory
  Stream<DynamicTest> encodesConvertedTables() {
    return Parity.tests(
        spark,
        insert("converted Parquet", "stored as parquet").uses("parquet"),
        insert("converted ORC", "stored as orc").uses("orc"),
        insert(
                "converted, with partitions and buckets",
                "partitioned by (k) clustered by (id) into 2 buckets stored as parquet")
            .uses("parquet", "group"));
  }

  @TestFactory
  Stream<DynamicTest> leavesSerDesUnharmed() {
    Stream<Write> writes =
        Stream.of(
            insert("Hive's Parquet SerDe", "stored as parquet").set(CONVERT_PARQUET, false),
            insert("Hive's ORC SerDe", "stored as orc").set(CONVERT_ORC, false),
            insert("Hive's text SerDe", "partitioned by (k) stored as textfile"));
    return Parity.tests(
        spark,
        writes.map(write -> write.set(Spark.WRITERS, 4).avoids("parquet", "orc", "writers")));
  }

  private static Write insert(String name, String storage) {
    return Write.by(
        name,
        (spark, folder) -> {
          spark.sql("drop table if exists t");
          spark.sql(
              "create external table t (id bigint, ints array<int>, grid array<array<string>>,"
                  + " k int) %s location '%s'".formatted(storage, folder));
          spark.sql("insert into t select id, ints, grid, k from {NESTED}");
        });
  }
}
