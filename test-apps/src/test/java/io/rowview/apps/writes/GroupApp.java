package io.rowview.apps.writes;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Grouping in place of the sort before a partitioned or bucketed write. */
public final class GroupApp {
  private static final String AQE = "spark.sql.adaptive.enabled";
  private static final String NULL_KEYS =
      "select id, word, if(id % 11 = 3, null, k - 2) k from {FLAT}";
  private static final String SHUFFLED = "select /*+ repartition(2, id) */ * from {NESTED}";

  @RegisterExtension static final Spark spark = new Spark().watched();

  @TestFactory
  Stream<DynamicTest> groups() {
    Stream<Write> writes =
        Stream.of(
            Write.of("flat types", Input.FLAT).partitionBy("k").smallPages().fromBatches(),
            Write.of("nested types", Input.NESTED).partitionBy("k").fromBatches(),
            Write.of("null, empty and escaped values", Input.FLAT).partitionBy("tag").fromBatches(),
            Write.of("a dictionary per source file", Input.LAKE).partitionBy("k", "region"),
            Write.of("null keys in the radix sort", NULL_KEYS).partitionBy("k").fromBatches(),
            Write.of("null keys in the radix sort, from batches", "select id, bool from {FLAT}")
                .partitionBy("bool")
                .uses("views"),
            Write.of("null keys without the radix sort", NULL_KEYS)
                .partitionBy("k")
                .set("spark.sql.sort.enableRadixSort", false),
            Write.of(
                    "date, decimal and timestamp keys",
                    """
                    select id, date'1969-12-31' + nullif(k, 4) d, decimal(k) / 4 n,
                      timestamp_seconds(id % 2) t from {FLAT}""")
                .partitionBy("d", "n", "t"),
            Write.of("a constant last key", "select id, k, 'today' day from {FLAT}")
                .partitionBy("k", "day"),
            Write.of("a constant key between two", "select id, k, 7 day, tag from {FLAT}")
                .partitionBy("k", "day", "tag")
                .bucketBy(2, "id"),
            Write.of("buckets", Input.NESTED).bucketBy(5, "id").fromBatches(),
            Write.of("buckets within partitions", Input.FLAT)
                .partitionBy("bool")
                .bucketBy(3, "word", "d38", "f64"),
            Write.of("collations and variants", Input.SPARK_4_TYPES).since("4.0").partitionBy("k"),
            Write.of("Hive's buckets", Input.FLAT)
                .bucketBy(4, "word", "i32")
                .option("__hive_compatible_bucketed_table_insertion__", true),
            Write.of("maxRecordsPerFile", Input.LAKE)
                .partitionBy("hour")
                .option("maxRecordsPerFile", 2500),
            Write.of("an unplanned write", Input.FLAT)
                .partitionBy("tag")
                .set("spark.sql.optimizer.plannedWrite.enabled", false)
                .fromBatches(),
            Write.of("verified past 100 columns", Input.WIDE).partitionBy("k").set(Spark.VERIFY, 1),
            Write.of("after a shuffle, with AQE", SHUFFLED).partitionBy("k").set(AQE, true),
            Write.of("after a shuffle, without AQE", SHUFFLED).partitionBy("k").set(AQE, false),
            Write.of(
                    "after a join and an aggregate",
                    """
                    select /*+ merge(f) */ f.k, n.id % 50 id, count(*) n
                    from {FLAT} f join {NESTED} n using (id) group by all""")
                .partitionBy("k"),
            Write.of("after a limit", "select id, k from {LAKE} limit 5000").partitionBy("k"),
            Write.of("after a generator", "select k, explode(ints) n from {NESTED}")
                .partitionBy("k"),
            Write.of(
                    "a key that is data too, empty strings and all",
                    "select tag, tag copy, id from {FLAT}")
                .partitionBy("tag")
                .fromBatches(),
            Write.of("whole-stage code that Spark gives up on", Input.LAKE)
                .partitionBy("k")
                .set("spark.sql.codegen.hugeMethodLimit", 10),
            Write.of("past 100 columns", Input.WIDE).partitionBy("k"),
            Write.of("no whole-stage code", NULL_KEYS)
                .partitionBy("k")
                .set("spark.sql.codegen.wholeStage", false),
            Write.of("JSON", Input.NESTED).format("json").partitionBy("k"),
            Write.of("CSV", NULL_KEYS).format("csv").partitionBy("k"),
            Write.of("text", "select k, word from {LAKE}").format("text").partitionBy("k"),
            Write.of("the user's sort on the key alone", NULL_KEYS + " order by k")
                .partitionBy("k"),
            Write.by("static and dynamic partitions", GroupApp::insertBelowStaticPartition),
            Write.by("dynamic overwrite and a custom location", GroupApp::overwritePartitions),
            Write.of(
                    "two keys with one path",
                    "select id, if(id % 2 = 0, null, '__HIVE_DEFAULT_PARTITION__') k from range(9)")
                .partitionBy("k")
                .failsWith("already exists"));
    return Parity.tests(spark, writes.map(write -> write.uses("group")));
  }

  @TestFactory
  Stream<DynamicTest> writesStocksFilesBehindOtherPlans() {
    Stream<Write> writes =
        Stream.of(
            Write.of("the user's sort on a string key", "select id, tag from {FLAT} sort by tag")
                .partitionBy("tag"),
            Write.of("the user's sort on the last key", "select * from {LAKE} sort by hour")
                .partitionBy("k", "hour"),
            Write.of("the user's descending sort", "select * from {LAKE} sort by k desc")
                .partitionBy("k"),
            Write.of(
                    "a sort beneath a window",
                    "select id, k, count(*) over (partition by k) n from {LAKE}")
                .partitionBy("k")
                .avoids("group"),
            Write.of("partition evaluators", Input.LAKE)
                .partitionBy("k")
                .set("spark.sql.execution.usePartitionEvaluator", true),
            Write.of("partition evaluators past 100 columns", Input.WIDE)
                .partitionBy("k")
                .set("spark.sql.execution.usePartitionEvaluator", true),
            Write.of("an unplanned write with buckets", Input.LAKE)
                .bucketBy(3, "id")
                .set("spark.sql.optimizer.plannedWrite.enabled", false)
                .declines("group", "no-write-sort"),
            Write.of("concurrent writers that fall back to a sort", Input.LAKE)
                .partitionBy("k")
                .set("spark.sql.maxConcurrentOutputFileWriters", 2),
            Write.of(
                    "a source that fails midway",
                    "select k, if(id = 8000, raise_error('stop here'), id) id from {FLAT}")
                .option("maxRecordsPerFile", 3000)
                .failsWith("stop here"));
    return Parity.tests(spark, writes.map(write -> write.uses("parquet")));
  }

  @Test
  void writesNoFileForNoRows() throws Exception {
    Write write = Write.of("empty", "select * from {LAKE} where id < 0").partitionBy("k");
    assertThat(Parity.check(spark, write).files()).containsOnlyKeys("_SUCCESS");
  }

  private static void insertBelowStaticPartition(Spark spark, String folder) {
    spark.sql("drop table if exists parts");
    spark.sql(
        "create table parts (id long, day int, tag string) using parquet partitioned by (day, tag) location '%s'"
            .formatted(folder));
    spark.sql("insert into parts partition (day = 7, tag) select id, tag from {FLAT}");
  }

  private static void overwritePartitions(Spark spark, String folder) {
    spark.sql("drop table if exists parts");
    spark.sql(
        """
        create table parts (id long, k int) using parquet partitioned by (k)
        options (partitionOverwriteMode 'dynamic') location '%s/table'"""
            .formatted(folder));
    spark.sql("alter table parts add partition (k = 1) location '" + folder + "/elsewhere'");
    spark.sql("insert into parts select id, k from {LAKE}");
    spark.sql("insert overwrite parts select -id, k from {LAKE} where k < 3");
  }
}
