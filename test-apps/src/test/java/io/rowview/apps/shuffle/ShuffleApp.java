package io.rowview.apps.shuffle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.rowview.apps.compare.ReportLine;
import io.rowview.apps.fork.Build;
import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.RandomTable;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.TextInput;
import io.rowview.apps.harness.Write;
import java.io.File;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Shuffles of each partitioning and from each source, by their files. */
public final class ShuffleApp {
  private static final int[] PARTITIONS = {201, 200, 1, 10_000};
  private static final String COMPUTED_RANGES = "ranges of a computed key";
  private static final String COUNT = "spark.sql.shuffle.partitions";

  @RegisterExtension
  static final Spark spark =
      ShuffleParity.session()
          .set("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED")
          .set("spark.sql.parquet.int96RebaseModeInWrite", "CORRECTED");

  @BeforeAll
  void writeInputs() {
    spark.prepare(Input.FLAT, Input.NESTED, Input.WIDE, Input.LAKE, Input.NESTED_ORC);
  }

  @TestFactory
  Stream<DynamicTest> laysColumnsOut() {
    return tests(
        true,
        Write.of("by a key", "select /*+ repartition(3, i64, word) */ * from {FLAT}").fromBatches(),
        Write.of("round-robin", "select /*+ repartition(3) */ * from {NESTED}"),
        Write.of("ranges", "select * from {FLAT} where k > 0 order by text desc, id"),
        Write.of("ties in a round-robin", "select /*+ repartition(3) */ k, bool from {FLAT}"),
        Write.of("floats and wide decimals", "select * from {FLAT} distribute by f32, f64, d38"),
        Write.of("a nested key", "select * from {NESTED} distribute by rec, ints"),
        Write.of("a computed key", "select *, id % 7 m from {FLAT} distribute by m + k"),
        Write.of(
            "a key from one field", "select * from {FLAT} distribute by year(day), month(day)"),
        Write.of(COMPUTED_RANGES, "select * from {FLAT} order by -id"),
        Write.of("one partition", "select /*+ repartition(1) */ * from {LAKE}"),
        Write.of("many partitions", "select /*+ rebalance(id) */ * from {NESTED}").set(COUNT, 700),
        Write.of("no generated code", "select * from {WIDE} distribute by c7"),
        Write.of("a void", "select *, null nothing from {NESTED} distribute by k").format("json"),
        Write.of("ORC", "select * from {NESTED_ORC} distribute by k"),
        Write.of("off the heap", "select * from {NESTED} distribute by k")
            .set("spark.sql.columnVector.offheap.enabled", true),
        Write.of("no sort", "select /*+ repartition(3) */ * from {FLAT}")
            .set("spark.sql.execution.sortBeforeRepartition", false),
        Write.of("groups", "select * from {FLAT} distribute by tag")
            .partitionBy("tag")
            .uses("group"),
        Write.of("verified", "select /*+ repartition(3) */ * from {FLAT}").set(Spark.VERIFY, 1),
        Write.of("verified ranges", "select * from {NESTED} order by id").set(Spark.VERIFY, 1));
  }

  @TestFactory
  Stream<DynamicTest> copiesRows() {
    String large = "repeat(string(id), if(id % 50 = 0, 30000, 1)) s from range(100, 600, 1, 1)";
    return tests(
        false,
        Write.of(
            "a join", "select * from range(0, 900, 1, 2) join range(0, 2000, 3, 2) using (id)"),
        Write.of(
            "an aggregate", "select id % 97 k, sum(id) s from range(0, 9000, 1, 2) group by 1"),
        Write.of("a computed array", "select *, array(k, i32) a from {FLAT} distribute by id"),
        Write.of(
            "no fields", "select /*+ repartition(2) */ 1 one from range(0, 99, 1, 1) limit 70"),
        Write.of("without views", "select * from {FLAT} distribute by id")
            .set(Spark.DISABLE, "views"),
        Write.of("large rows", "select id, " + large + " distribute by id")
            .fallsBack("shuffle", 10),
        Write.of("large rows for many", "select /*+ rebalance(id) */ id, " + large)
            .set(COUNT, 300)
            .fallsBack("shuffle", 10),
        Write.of("large rows in turn", "select /*+ repartition(3) */ id, " + large)
            .fallsBack("shuffle", 10));
  }

  @TestFactory
  Stream<DynamicTest> givesStocksFilesOfRandomTables() {
    long first = Long.getLong("apps.seed", System.getProperty("apps.spark").hashCode() * 1000L);
    return LongStream.range(0, Build.count("tables", 12))
        .mapToObj(
            i -> {
              int partitions = PARTITIONS[(int) i % PARTITIONS.length];
              return dynamicTest(
                  "seed " + (first + i) + " in " + partitions, () -> check(first + i, partitions));
            });
  }

  @Test
  void takesTheColumnsOfParsedText() throws Exception {
    Dataset<Row> table = spark.read(Input.NESTED).drop("items");
    String folder = TextInput.write(spark, Write.of("text", unused -> table).format("json"));
    Dataset<Row> rows = spark.session().read().schema(table.schema()).json(folder);

    assertThat(ShuffleParity.check(spark, Write.of("load", unused -> rows.repartition(3))))
        .anyMatch(line -> line.patches().containsAll(List.of("parse", "views", "shuffle")));
  }

  @Test
  void leavesAQueryAloneWhenSwitchedOff() throws Exception {
    Write query =
        Write.by(
            "query",
            (session, folder) ->
                session.sql("select k, max(word) from {FLAT} group by k").collect());

    assertThat(spark.run(query).assertSucceeded().report())
        .anyMatch(line -> line.patches().containsAll(List.of("scan", "shuffle")));
    assertThat(
            spark.run(query.set(Spark.DISABLE, "parse+shuffle+splice")).assertSucceeded().report())
        .isEmpty();
  }

  @Test
  void keepsTheBytesOfACachedTablesRows() throws Exception {
    Dataset<Row> cached = spark.sql("select id, d38, word from {FLAT}").cache();
    assertThat(cached.count()).isPositive();

    assertThat(ShuffleParity.check(spark, Write.of("cached", unused -> cached.repartition(3))))
        .isNotEmpty()
        .allMatch(line -> line.patches().contains("shuffle"));
    cached.unpersist();
  }

  @Test
  void failsAtAKeyBeforeALaterRowFails() throws Exception {
    String query =
        "select *, assert_true(id < 70) is null ok from {FLAT} distribute by 1 div (id - 60)";

    Parity.check(
        spark,
        Write.of("failing key", query)
            .set("spark.sql.ansi.enabled", true)
            .failsWith("DIVIDE_BY_ZERO")
            .uses("shuffle"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"corrupt", "cut", "missing"})
  void hasADamagedBlockComputedAgain(String damage) throws Exception {
    List<List<Row>> results = new ArrayList<>();
    Write readTwice =
        Write.by(
                damage,
                (session, folder) -> {
                  List<File> earlier = ShuffleParity.files();
                  Dataset<Row> rows = session.sql("select id, text from {FLAT} distribute by k");
                  results.add(rows.collectAsList());
                  for (File file : ShuffleParity.files()) {
                    if (!earlier.contains(file) && file.getName().endsWith(".data")) {
                      damage(file, damage);
                    }
                  }
                  results.add(rows.collectAsList());
                })
            .set("spark.sql.adaptive.enabled", false);

    Outcome stock = spark.runStock(readTwice).assertSucceeded();
    Outcome patched = spark.run(readTwice).assertSucceeded();

    assertThat(stock.events().taskEndReasons()).contains("FetchFailed");
    assertThat(patched.events().taskEndReasons()).contains("FetchFailed");
    assertThat(patched.report()).anyMatch(line -> line.patches().contains("shuffle"));
    assertThat(results).hasSize(4).containsOnly(results.get(0));
  }

  /** Beyond the start of the first block, which Spark looks at before it hands the block on. */
  private static void damage(File file, String damage) throws Exception {
    if (damage.equals("missing")) {
      Files.delete(file.toPath());
      return;
    }
    try (RandomAccessFile bytes = new RandomAccessFile(file, "rw")) {
      if (damage.equals("cut")) {
        bytes.setLength(bytes.length() - 1000);
      } else {
        bytes.seek(bytes.length() / 4);
        bytes.writeLong(-1);
      }
    }
  }

  private static Stream<DynamicTest> tests(boolean fromColumns, Write... writes) {
    return Build.share(Stream.of(writes))
        .map(write -> dynamicTest(write.name(), () -> check(write, fromColumns)));
  }

  private static void check(Write write, boolean fromColumns) throws Exception {
    List<ReportLine> maps = ShuffleParity.check(spark, write.uses("shuffle"));

    // Only the sample of a computed key is drawn by Spark.
    assertThat(maps.subList(write.name().equals(COMPUTED_RANGES) ? 1 : 0, maps.size()))
        .isNotEmpty()
        .allMatch(line -> line.patches().contains("shuffle"));
    assertThat(maps.stream().anyMatch(line -> line.patches().contains("views")))
        .as("%s", maps)
        .isEqualTo(fromColumns);
  }

  private static void check(long seed, int partitions) throws Exception {
    RandomTable table = new RandomTable(seed);
    Dataset<Row> made = table.in(spark.session());
    String folder = spark.runStock(Write.of("table", unused -> made)).folder().toString();
    Dataset<Row> scan = spark.session().read().schema(made.schema()).parquet(folder);
    String[] names =
        Stream.of(scan.schema().fields())
            .filter(field -> !field.dataType().catalogString().contains("map<"))
            .map(field -> field.name())
            .toArray(String[]::new);
    Column[] keys = {functions.col(table.oneOf(names)), functions.col(table.oneOf(names))};
    List<Dataset<Row>> shuffled =
        List.of(
            scan.repartition(partitions, keys),
            scan.repartition(partitions),
            scan.repartitionByRange(partitions, keys[0].desc(), keys[1].asc_nulls_last()));

    // A file for each of 10,000 partitions would take minutes.
    for (Dataset<Row> rows : shuffled) {
      check(Write.of("seed " + seed, unused -> rows.coalesce(1)), true);
    }
  }
}
