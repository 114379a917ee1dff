package io.rowview.apps.writes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.rowview.apps.fork.Build;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.RandomTable;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.rules.RuleExecutor;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Joins, windows and sorts whose fields ride along. Each has enough rows for a stage's rewriting.
 */
public final class SpliceApp {
  private static final String THRICE = "(select t.*, copy.id copy from %s t, range(3) copy)";
  private static final String MANY = THRICE.formatted("{FLAT}");
  private static final String LATEST =
      "select * from (select *, row_number() over (partition by id, copy order by k) n from %s) where n = 1";

  @RegisterExtension
  static final Spark spark =
      new Spark()
          .set("spark.sql.shuffle.partitions", 1)
          .set("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED")
          .set("spark.sql.parquet.int96RebaseModeInWrite", "CORRECTED");

  @TestFactory
  Stream<DynamicTest> splices() {
    Stream<Write> writes =
        Stream.of(
            Write.of("an inner join", join(MANY, "inner", "")),
            Write.of("the latest row of each key", LATEST.formatted(THRICE.formatted("{NESTED}"))),
            Write.of("a full join, verified", join(MANY, "full", "")).set(Spark.VERIFY, 1),
            Write.of("a left join with a condition", join(MANY, "left", "and a.word < b.text")),
            Write.of("a right join", join(MANY, "right", "")),
            Write.of("a join that spills its matches", join(MANY, "inner", ""))
                .set("spark.sql.sortMergeJoinExec.buffer.in.memory.threshold", 0),
            Write.of(
                "a broadcast join above a window",
                "select /*+ broadcast(b) */ a.*, b.text b_text, b.d38 b_d38 from ("
                    + LATEST.formatted(MANY)
                    + ") a left join {FLAT} b on a.id = b.id * 2"),
            Write.of("a window, verified", LATEST.formatted(MANY)).set(Spark.VERIFY, 1),
            Write.of("without generated code", join(MANY, "inner", ""))
                .set("spark.sql.codegen.wholeStage", false),
            Write.of("beyond 100 columns", "select *, rank() over (order by k, id) n from {WIDE}"),
            Write.of(
                "a window above a sorted scan",
                "select *, lag(word) over (order by i16) previous from (select /*+ coalesce(1) */ * from {FLAT})"));
    return Parity.tests(spark, writes.map(write -> write.uses("splice")));
  }

  /** A sort by a key that is not written stays Spark's, and is filled from the scan's columns. */
  @TestFactory
  Stream<DynamicTest> fillsSparksSorter() {
    String sorted = "select %s from {%s} where id %% 7 > 0 sort by hash(id) %% 50, id";
    Stream<Write> writes =
        Stream.of(
            Write.of(
                "flat", sorted.formatted("word, text, d38, f32, void is null unknown", "FLAT")),
            Write.of("nested and verified", sorted.formatted("rec, grid, dict", "NESTED"))
                .set(Spark.VERIFY, 1),
            Write.of("a failing key", "select word from {FLAT} sort by 1 / (id - 8000)")
                .set("spark.sql.ansi.enabled", true)
                .failsWith("DIVIDE_BY_ZERO"));
    return Parity.tests(spark, writes.map(write -> write.uses("views")));
  }

  @TestFactory
  Stream<DynamicTest> leavesOthersToSpark() {
    return Parity.tests(
        spark,
        Write.of("switched off", join(MANY, "inner", ""))
            .set(Spark.DISABLE, "splice")
            .avoids("splice"),
        Write.of(
                "a few numbers",
                "select /*+ merge(a) */ a.id, b.i32 from " + MANY + " a join {FLAT} b using (id)")
            .avoids("splice"),
        Write.of(
                "few rows",
                "select /*+ merge(a) */ a.s, b.s t from {SMALL} a join {SMALL} b using (id)")
            .avoids("splice"));
  }

  @Test
  void generatesTheCodeForTheSameFieldsOnce() {
    JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.session().sparkContext());
    JavaRDD<List<Object>> seen = context.parallelize(List.of(0), 1).map(unused -> projectThrice());

    assertThat(seen.first()).containsExactly(true, false, true, 1L, 2L, 0L);
    context.setLocalProperty(Spark.DISABLE, "splice");
    try {
      assertThat(seen.first()).containsExactly(true, true, true, 1L, 2L, 0L);
    } finally {
      context.setLocalProperty(Spark.DISABLE, null);
    }
  }

  /** Whether Spark wrote code for each projection, and then the value in each one's row. */
  private static List<Object> projectThrice() {
    List<Object> seen = new ArrayList<>();
    List<UnsafeRow> rows = new ArrayList<>();
    for (int place : List.of(70, 70, 71)) {
      Object[] values = new Object[72];
      values[70] = rows.size() + 1L;
      long rulesBefore = RuleExecutor.getCurrentMetrics().numRuns();
      UnsafeProjection projection =
          UnsafeProjection.create(new BoundReference(place, DataTypes.LongType, true));
      seen.add(RuleExecutor.getCurrentMetrics().numRuns() > rulesBefore);
      rows.add(projection.apply(new GenericInternalRow(values)));
    }
    rows.forEach(row -> seen.add(row.getLong(0)));
    return seen;
  }

  @Test
  void splicesBeneathTheWritesSortFromTheSecondTaskOn() throws Exception {
    Write write =
        Write.of(
                "partitioned",
                join("(select t.*, copy.id copy from {FLAT} t, range(4) copy)", "left", ""))
            .partitionBy("k")
            .set("spark.sql.adaptive.enabled", false)
            .set("spark.sql.shuffle.partitions", 2)
            .uses("group");

    assertThat(Parity.check(spark, write).writes())
        .map(line -> line.patches().contains("splice"))
        .containsExactly(false, true);
  }

  @Test
  void stopsTryingWhereMostRowsHaveASideMissing() throws Exception {
    Write write =
        Write.of("mostly unmatched", join(MANY, "left", "and b.id < 2991"))
            .set("spark.sql.codegen.wholeStage", false);

    // The first 27 rows have no match, and then 8,973 have.
    Parity.check(spark, write.uses("splice").fallsBack("splice", 5000 + 4001));
  }

  @Test
  void givesTheNextShuffleStocksBytes() throws Exception {
    Write write =
        Write.of(
            "shuffled on",
            "select /*+ repartition(3, word) */ * from (" + join(MANY, "full", "") + ")");

    Outcome outcome = Parity.check(spark, write);

    assertThat(outcome.report())
        .anyMatch(line -> !line.isWrite() && line.patches().contains("splice"));
  }

  @TestFactory
  Stream<DynamicTest> randomJoinsAndWindows() {
    long first = Long.getLong("apps.seed", System.getProperty("apps.spark").hashCode() * 1000L);
    return LongStream.range(first, first + Build.count("tables", 5))
        .mapToObj(
            seed -> dynamicTest("seed " + seed, () -> Parity.check(spark, randomWrite(seed))));
  }

  private static Write randomWrite(long seed) throws Exception {
    RandomTable table = new RandomTable(seed);
    table.keyed(spark, "keyed");
    String others =
        Stream.of(spark.session().table("keyed").columns())
            .map("b.%1$s b_%1$s"::formatted)
            .collect(Collectors.joining(", "));
    String join =
        "select /*+ merge(a) */ a.*, %s from keyed a %s join keyed b on a.id div %d = b.id and %s"
            .formatted(
                others,
                table.oneOf("inner", "left", "right", "full"),
                table.oneOf(1, 3),
                table.oneOf("true", "a.id % 9 != b.id % 7 + 9"));
    String window =
        "select * from (select *, %s over (partition by id div 3 order by k %s) n from keyed) where n is null or n < 4"
            .formatted(table.oneOf("row_number()", "rank()", "lag(k)"), table.oneOf("asc", "desc"));
    return Write.of("keyed " + seed, table.oneOf(join, window))
        .set("spark.sql.codegen.maxFields", 1000)
        .set(Spark.VERIFY, table.oneOf(0, 1))
        .uses("splice");
  }

  private static String join(String rows, String kind, String condition) {
    return "select /*+ merge(a) */ a.*, b.text b_text, b.d38 b_d38, b.day b_day from %s a %s join {FLAT} b on a.id = b.id + 9 %s"
        .formatted(rows, kind, condition);
  }
}
