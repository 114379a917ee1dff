package io.rowview.apps.writes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.rowview.apps.fork.Build;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * The sorts that stay Spark's, in front of joins and windows. The files show the order of their
 * ties.
 */
public final class KeyedApp {
  private static final List<String> KEYS =
      List.of(
          "k", "tag", "bool", "i8", "i16", "i64", "f32", "f64", "word", "text", "bytes", "day",
          "instant", "d7", "d38", "months");

  private static final String LATEST =
      "select id, word from (select *, row_number() over (partition by %s order by %s) n from {FLAT}) where n = 1";

  @RegisterExtension
  static final Spark spark =
      new Spark()
          .set("spark.sql.shuffle.partitions", 1)
          .set("spark.sql.autoBroadcastJoinThreshold", -1)
          .set("spark.shuffle.spill.numElementsForceSpillThreshold", 7000)
          // Else the map task would sort first, and leave the write's task nothing to do.
          .set("spark.sql.optimizer.windowGroupLimitThreshold", -1);

  @TestFactory
  Stream<DynamicTest> sorts() {
    Stream<Write> writes =
        Stream.of(
            Write.of("the latest row of each key", LATEST.formatted("i16", "day desc")),
            Write.of("a join on two keys", join("full", "a.i8 = b.i8 and a.word = b.word")),
            Write.of("a join on <=>", join("inner", "a.i16 <=> b.i16 and a.k <=> b.k"))
                .set(Spark.VERIFY, 1),
            Write.of(
                "rows in the order of their first key", LATEST.formatted("id div 9", "word desc")),
            Write.of(
                "a join on floats",
                join("left", "a.f64 = b.f64 and a.f32 = b.f32 and a.i16 = b.i16")),
            Write.of("a window by floats", LATEST.formatted("f32, f64", "k")).set(Spark.VERIFY, 1),
            Write.of("a computed first key", LATEST.formatted("upper(word)", "k")),
            Write.of(
                "a key that is not written", "select id from {FLAT} sort by hash(id) % 500, k"),
            Write.of("without generated code", LATEST.formatted("word", "k"))
                .set("spark.sql.codegen.wholeStage", false),
            Write.of("a collated key", "select id from {SPARK_4_TYPES} sort by k, folded")
                .since("4.0"));
    return Parity.tests(spark, writes.map(write -> write.uses("sort")));
  }

  @TestFactory
  Stream<DynamicTest> leavesOtherSortsToSpark() {
    return Parity.tests(
        spark,
        Write.of("a later key that could fail", "select id from {FLAT} sort by i8, 1 / (k - 2)")
            .set("spark.sql.ansi.enabled", true)
            .failsWith("DIVIDE_BY_ZERO"),
        Write.of("a computed later key", "select id from {FLAT} sort by i8, k + 1")
            .declines("sort", "other-sort-keys"),
        Write.of("a few sorted runs", "select word from {FLAT} sort by id % 1000, k")
            .avoids("sort"),
        Write.of("a struct as key", "select id from {NESTED} sort by rec").avoids("sort"),
        Write.of("switched off", LATEST.formatted("word", "k"))
            .set(Spark.DISABLE, "sort")
            .avoids("sort"));
  }

  @Test
  void spillsStocksFiles() throws Exception {
    Write write = Write.of("spilled", "select id from {FLAT} sort by word, k").uses("sort");
    Outcome stock = Parity.runPrepared(spark, write);
    Outcome patched = Parity.check(write, stock, spark.run(write));
    assertThat(patched.events().taskTotal("/Disk Bytes Spilled"))
        .isPositive()
        .isEqualTo(stock.events().taskTotal("/Disk Bytes Spilled"));
  }

  @Test
  void servesAQueryThatWritesNothing() throws Exception {
    String query =
        "select sum(hash(id, n)) from (select id, rank() over (partition by word order by k) n from {FLAT})";
    Outcome outcome =
        Parity.check(
            spark, Write.of("query", "select /*+ repartition(2) */ * from (" + query + ")"));
    assertThat(outcome.report())
        .anyMatch(line -> !line.isWrite() && line.patches().contains("sort"));
  }

  @TestFactory
  Stream<DynamicTest> randomKeys() {
    long first = Long.getLong("apps.seed", System.getProperty("apps.spark").hashCode() * 1000L);
    return LongStream.range(first, first + Build.count("tables", 4))
        .mapToObj(
            seed -> dynamicTest("seed " + seed, () -> Parity.check(spark, randomWrite(seed))));
  }

  private static Write randomWrite(long seed) {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    List<String> keys = new ArrayList<>(KEYS);
    Collections.shuffle(keys, random);
    String order =
        keys.stream()
            .limit(2 + random.nextInt(2))
            .map(
                key ->
                    key
                        + (random.nextBoolean() ? " desc" : "")
                        + (random.nextBoolean() ? " nulls first" : " nulls last"))
            .collect(Collectors.joining(", "));
    String kind = List.of("inner", "left", "full", "left semi", "left anti").get(random.nextInt(5));
    String query =
        random.nextBoolean()
            ? "select id, lag(id) over (order by " + order + ") previous from {FLAT}"
            : join(kind, "a.%s = b.%<s and a.i16 = b.i16 and a.d17 = b.d17".formatted(keys.get(0)));
    return Write.of("keyed " + seed, query).set(Spark.VERIFY, random.nextInt(2)).uses("sort");
  }

  private static String join(String kind, String condition) {
    return "select a.id, a.word from {FLAT} a %s join (select * from {FLAT} where id %% 3 > 0) b on %s"
        .formatted(kind, condition);
  }
}
