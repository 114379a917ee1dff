package io.rowview.apps.writes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.rowview.apps.foreign.ArrowSource;
import io.rowview.apps.fork.Build;
import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Stages that filter, compute, join or coalesce, and scans for which Spark generates no stage. */
public final class StagesApp {
  private static final String KEYS = "(select int(id % 4) j, concat('n', id) name from range(6)) d";
  private static final String DERIVED =
      "select *, upper(word) u, rand(1) r, 'x' c from {FLAT} where k <> 2";
  private static final AtomicInteger CALLS = new AtomicInteger();

  @RegisterExtension static final Spark spark = new Spark();

  @BeforeAll
  void registerFunctions() {
    spark.prepare(Input.FLAT, Input.NESTED, Input.WIDE, Input.LAKE);
    UDF1<byte[], Integer> spoil =
        bytes -> bytes == null || bytes.length == 0 ? 0 : (int) bytes[0]++;
    UDF1<Long, Integer> count = id -> CALLS.incrementAndGet() * 0;
    spark.session().udf().register("spoil", spoil, DataTypes.IntegerType);
    spark.session().udf().register("counted", count, DataTypes.IntegerType);
  }

  @TestFactory
  Stream<DynamicTest> leavesUntouchedColumnsInTheirVectors() {
    Stream<Write> writes =
        Stream.of(
            Write.of(
                "literals",
                "select *, 'x' s, 5 i, 1.5 d, 2.5f f, true b, int(null) n, date'2020-01-01' t from {NESTED}"),
            Write.of("a filter and expressions", DERIVED).smallPages(),
            Write.of(
                "literal nulls",
                """
                select cast(null as decimal(38, 2)) wide, cast(null as decimal(7, 2)) narrow, string(null) s, *,
                  cast(null as array<int>) a, cast(null as struct<x: int>) r, cast(null as map<int, int>) m from {NESTED}"""),
            Write.of("a sample", "select * from {NESTED} tablesample (50 percent) repeatable (1)"),
            Write.of("to ORC, off heap", DERIVED)
                .format("orc")
                .set("spark.sql.columnVector.offheap.enabled", true),
            Write.of("to JSON", DERIVED).format("json"),
            Write.of("partitioned by a string", DERIVED).partitionBy("tag").uses("group"),
            Write.of("bucketed, on several threads", DERIVED)
                .bucketBy(3, "id")
                .set(Spark.WRITERS, 3)
                .uses("group"),
            Write.of("from ORC's vectors", "select * from {NESTED_ORC} where id % 3 = 0"),
            Write.of(
                "from Arrow's vectors",
                spark ->
                    BatchesApp.nestedArrow(spark)
                        .where("id % 3 = 0")
                        .selectExpr("*", "size(ints) n")),
            Write.of(
                    "one column under two types",
                    "select id, word, collate(word, 'UTF8_LCASE') c from {FLAT} where k > 0")
                .since("4.0"),
            Write.of("explode", "select *, explode_outer(grid) g from {NESTED}"),
            Write.of("explode, verified", "select *, explode_outer(items) item from {NESTED}")
                .set(Spark.VERIFY, 1),
            Write.of(
                "a union",
                "select id, k from {FLAT} where k > 0 union all select id, k + 1 from {NESTED}"),
            Write.of("a UDF that changes a binary", "select *, spoil(bytes) x from {FLAT}"),
            Write.of("a UDF that changes a string", "select *, spoil(binary(word)) x from {FLAT}"),
            Write.of("coalesce", "select /*+ coalesce(1) */ * from {LAKE}"),
            Write.of(
                    "coalesce and a filter, partitioned",
                    "select /*+ coalesce(1) */ * from {LAKE} where k > 0")
                .partitionBy("region")
                .uses("group"),
            Write.of("wide", Input.WIDE),
            Write.of(
                "wide, filtered and computed",
                "select *, c7 + k x, 'x' c from {WIDE} where c3 > 2"),
            Write.of("wide, partitioned", "select *, string(k) p from {WIDE} where c3 is not null")
                .partitionBy("p")
                .uses("group"),
            Write.of("wide, from ORC", "select *, c7 + k x from {WIDE_ORC}"),
            Write.of(
                "wide, from Arrow's vectors",
                spark -> ArrowSource.copyOf(spark.read(Input.WIDE)).where("id % 7 > 0")),
            Write.of("wide, from a V2 scan", "select * from {WIDE} where id % 7 > 0")
                .set("spark.sql.sources.useV1SourceList", ""),
            Write.of(
                "wide, coalesced", "select /*+ coalesce(1) */ * from {WIDE} where id % 7 > 0"));
    return Parity.tests(spark, writes.map(write -> write.uses("views").fromBatches()));
  }

  @TestFactory
  Stream<DynamicTest> servesEveryBroadcastJoin() {
    return Parity.tests(
        spark,
        Stream.of("join", "left join", "left semi join", "left anti join")
            .flatMap(
                kind ->
                    Stream.of("k = j", "k > j")
                        .map(
                            condition ->
                                Write.of(
                                        kind + " on " + condition,
                                        "select /*+ broadcast(d) */ * from {NESTED} %s %s on %s"
                                            .formatted(kind, KEYS, condition))
                                    .uses("views")
                                    .fromBatches())));
  }

  @TestFactory
  Stream<DynamicTest> verifyCallsNoFunctionTwice() {
    return Build.share(
            Stream.of("* from {FLAT}", "* from {WIDE}", "/*+ coalesce(1) */ * from {FLAT}"))
        .flatMap(
            table ->
                Stream.of(false, true)
                    .map(
                        partitioned -> {
                          Write write =
                              Write.of(
                                      "verified",
                                      "select " + table.replace(" from", ", counted(id) n from"))
                                  .set(Spark.VERIFY, 1)
                                  .uses("views");
                          return dynamicTest(
                              table + (partitioned ? ", partitioned" : ""),
                              () -> {
                                CALLS.set(0);
                                Outcome outcome =
                                    Parity.check(
                                        spark, partitioned ? write.partitionBy("k") : write);
                                assertThat(outcome.report())
                                    .singleElement()
                                    .satisfies(
                                        line -> {
                                          assertThat(line.text("verify")).isEqualTo("true");
                                          assertThat(CALLS)
                                              .as("by stock and by rowview")
                                              .hasValue(2 * (int) line.number("rows"));
                                        });
                              });
                        }));
  }

  @TestFactory
  Stream<DynamicTest> saysWhyItTakesRows() {
    return Parity.tests(
        spark,
        Write.of("a small task", "select *, id * 3 + 17 small from {SMALL}")
            .declines("views", "small-task"),
        Write.of("Spark's sort", "select * from {FLAT} sort by array(i64)")
            .set(Spark.DISABLE, "splice")
            .declines("views", "not-pass-through: the stage has rows that do not come from a loop"),
        Write.of("nothing untouched", "select id + 1 id from {FLAT}")
            .declines("views", "not-pass-through: the stage has no column"),
        Write.of("a shuffle, with empty strings as keys", "select * from {FLAT} distribute by tag")
            .partitionBy("tag")
            .uses("group")
            .fromRows());
  }

  @TestFactory
  Stream<DynamicTest> takesTheBatchesOfACachedTable() {
    String numbers = "select id, k, bool, i8, i32, f32, f64 from {FLAT}";
    String wide = "select *, string(id) s from {WIDE}";
    return Build.share(
            Stream.of(
                List.of(numbers, "k > 1"),
                List.of("select * from {FLAT}", "true"),
                List.of("select * from {FLAT}", "k > 1 and word <> 'x'"),
                List.of("select * from {NESTED}", "k > 1"),
                List.of(wide, "c3 > 2")))
        .map(
            queries ->
                dynamicTest(
                    String.join(" where ", queries),
                    () -> {
                      Dataset<Row> cached = spark.sql(queries.get(0)).cache();
                      try {
                        assertThat(cached.count()).isPositive();
                        Write write =
                            Write.of("cached", unused -> cached.where(queries.get(1)))
                                .uses("parquet")
                                .fromBatches();
                        Parity.check(spark, write);
                        Parity.check(spark, write.partitionBy("k").uses("group"));
                        Parity.check(spark, write.set(Spark.VERIFY, 1));
                      } finally {
                        cached.unpersist(true);
                      }
                    }));
  }
}
