package io.rowview.apps.failure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.rowview.apps.compare.ReportLine;
import io.rowview.apps.faults.Saboteur;
import io.rowview.apps.faults.Saboteur.Bug;
import io.rowview.apps.foreign.ArrowSource;
import io.rowview.apps.foreign.ChangingVector;
import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.TextInput;
import io.rowview.apps.harness.Write;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.vectorized.ArrowColumnVector;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The canary, against the {@link Saboteur}'s bugs. Runs locally and on a cluster. */
public final class VerifyApp {
  private static final String ROWS_PER_SPILL = "spark.shuffle.spill.numElementsForceSpillThreshold";
  private static final String FOUR_TASKS = "select id, k, word from {LAKE}";

  @RegisterExtension
  static final Spark spark =
      new Spark().local("1,4").watched().set("spark.sql.files.maxPartitionBytes", "4m");

  @BeforeAll
  void writeInput() {
    spark.prepare(Input.FLAT, Input.LAKE, Input.PRINTED);
  }

  @TestFactory
  Stream<DynamicTest> passesRightFiles() {
    Stream<Write> writes =
        Stream.of(
            Write.of("batches", Input.NESTED).smallPages().uses("views", "parquet"),
            Write.of("partitions", Input.FLAT).partitionBy("bool").uses("group", "parquet"),
            Write.of("ORC in buckets", Input.NESTED).format("orc").bucketBy(3, "id").uses("orc"),
            Write.of("random rows", "select k, rand(1) r, word from {LAKE}")
                .partitionBy("k")
                .smallPages()
                .option("maxRecordsPerFile", 700)
                .set(Spark.WRITERS, 3)
                .uses("group", "parquet"),
            Write.of("Spark's Parquet writer", Input.NESTED)
                .set(Spark.DISABLE, "parquet")
                .uses("views"),
            Write.of("concurrent writers", Input.NESTED)
                .smallPages()
                .partitionBy("k")
                .set("spark.sql.maxConcurrentOutputFileWriters", 4)
                .uses("views", "parquet"),
            Write.of("concurrent writers of JSON", Input.PRINTED)
                .format("json")
                .partitionBy("k")
                .set("spark.sql.maxConcurrentOutputFileWriters", 4)
                .uses("views"),
            Write.of("CSV", FOUR_TASKS)
                .format("csv")
                .option("header", true)
                .option("maxRecordsPerFile", 900)
                .set(Spark.WRITERS, 3)
                .uses("views"),
            Write.of("JSON", FOUR_TASKS).format("json").partitionBy("k").uses("group"));
    return Parity.tests(
        spark,
        writes.map(
            write ->
                write
                    .set(Spark.VERIFY, 1)
                    .expect(line -> assertThat(line.text("verify")).isEqualTo("true"))
                    .expect(
                        line ->
                            assertThat(line.declined().values())
                                .noneMatch(why -> why.startsWith("unverifiable")))));
  }

  /** Spark's generated code does not ask whether such a value is null. */
  @Test
  void passesANullInAColumnThatAllowsNone() throws Exception {
    assumeTrue(spark.session().sparkContext().isLocal(), "the Arrow source is local");
    Dataset<Row> vectors =
        ArrowSource.copyOf(
            spark.sql("select id, int(id % 3) k from range(0, 5000, 1, 1)"),
            vector ->
                new ArrowColumnVector(vector) {
                  @Override
                  public boolean isNullAt(int row) {
                    return vector.getName().equals("id") && row % 7 == 0;
                  }
                });
    Parity.check(
        spark,
        Write.of("null", unused -> vectors)
            .partitionBy("k")
            .set(Spark.VERIFY, 1)
            .uses("group")
            .fromBatches());
  }

  @Test
  void catchesAWrongParquetPage() throws Exception {
    catches(Bug.PARQUET_PAGE, Write.of("page", FOUR_TASKS), "part-\\S+\\.parquet.*\\bid\\b");
  }

  @Test
  void catchesAWrongParquetPageFromRows() throws Exception {
    Write write = Write.of("page from rows", "select k, id + 1 id from {LAKE}").partitionBy("k");
    catches(Bug.PARQUET_PAGE, write, "k=0/part-\\S+\\.parquet.*\\bid\\b");
  }

  @Test
  void catchesWrongStatistics() throws Exception {
    catches(
        Bug.PARQUET_STATISTICS,
        Write.of("statistics", FOUR_TASKS),
        "part-\\S+\\.parquet.*\\bid\\b");
  }

  @Test
  void catchesAWrongOrcValue() throws Exception {
    catches(Bug.ORC_VALUE, Write.of("orc", FOUR_TASKS).format("orc"), "part-\\S+\\.orc.*\\bid\\b");
  }

  @Test
  void catchesWrongText() throws Exception {
    Write write = Write.of("text", Input.PRINTED).format("json").option("compression", "gzip");
    catches(Bug.MISPRINTED_VIEW, write, "part-\\S+\\.json.*the text has other bytes");
  }

  @Test
  void leavesTextThatStockCannotRepeatToStock() throws Exception {
    Write write =
        Write.of("addresses", "select map(binary(word), id) m from {LAKE} where word is not null")
            .format("json")
            .set(Spark.VERIFY, 1)
            .declines("views", "unverifiable");
    spark.run(write).assertSucceeded().assertTookPathOf(write);
  }

  @Test
  void catchesRowsInTheWrongFolder() throws Exception {
    catches(Bug.MERGED_KEYS, Write.of("folders", FOUR_TASKS).partitionBy("k"), "k=\\d/part-");
  }

  @Test
  void catchesAWrongOrderOfAComputedKeyAfterASpill() throws Exception {
    SparkConf conf = SparkEnv.get().conf();
    assumeTrue(spark.session().sparkContext().isLocal(), "the setting is the executor's");
    conf.set(ROWS_PER_SPILL, "2000");
    try {
      Write write = Write.of("spilled", "select id, word from {FLAT} sort by id * 3 desc");
      catches(Bug.REVERSED_ORDER, write, "its keys are in another order");
      assertThat(spark.run(write).events().taskTotal("/Memory Bytes Spilled")).isPositive();
    } finally {
      conf.remove(ROWS_PER_SPILL);
    }
  }

  @Test
  void catchesAWrongOrder() throws Exception {
    Write write = Write.of("order", FOUR_TASKS + " sort by id desc");
    catches(Bug.REVERSED_ORDER, write, "the task's input.*another order");
  }

  /** Each query here has code of its own, since an executor keeps what it makes of a stage's. */
  @Test
  void catchesDroppedStatements() throws Exception {
    Write write = Write.of("statements", "select id * 7 + 1 n, word from {FLAT}");
    catches(Bug.DROPPED_STATEMENTS, write, "column n has other values");
  }

  @Test
  void aStageThatLosesAReadIsNeverRun() throws Exception {
    Write write =
        Write.of("read", "select id, word, id * 11 + 1 n from {FLAT}")
            .set(Saboteur.SETTING, Bug.DROPPED_READ)
            .declines("views", "not-pass-through: the rewritten stage does not compile")
            .expect(line -> assertThat(line.declined().get("views")).contains("columnartorow_"));
    Parity.check(spark, write);
    Parity.check(spark, write.set(Spark.VERIFY, 1));
  }

  @TestFactory
  Stream<DynamicTest> catchesAFieldThatNarrowingLoses() {
    return Stream.of("parquet", "")
        .map(
            v1 ->
                dynamicTest(
                    v1.isEmpty() ? "V2" : "V1",
                    () ->
                        catches(
                            Bug.NARROWED_FIELD,
                            Write.of("narrow", "select word, coalesce(i32, 1) n from {FLAT}")
                                .set("spark.sql.codegen.wholeStage", false)
                                .set("spark.sql.sources.useV1SourceList", v1),
                            "an expression is given other values")));
  }

  @Test
  void catchesAFieldThatACachedTableLoses() throws Exception {
    Dataset<Row> cached = spark.sql("select i32, word from {FLAT}").cache();
    try {
      assertThat(cached.count()).isPositive();
      catches(
          Bug.NARROWED_FIELD,
          Write.of("narrow", unused -> cached.selectExpr("word", "coalesce(i32, 13) n")),
          "an expression is given other values");
      catches(
          Bug.DROPPED_READ,
          Write.of("read", unused -> cached.selectExpr("word", "i32", "coalesce(i32, 17) n")),
          "does not compile");
    } finally {
      cached.unpersist(true);
    }
  }

  @Test
  void catchesAMisreadPage() throws Exception {
    Write write = Write.of("ids", "select word, i16, day from {FLAT}");
    catches(Bug.SWAPPED_IDS, write, "a Parquet page is decoded into other values");
  }

  @Test
  void catchesAMisparsedValue() throws Exception {
    Write write =
        Write.of("sign", "select from_csv(string(-id), 'n long') c from range(0, 99, 1, 1)");
    catches(Bug.LOST_SIGN, write, "a record of text is parsed into other values");
  }

  @Test
  void catchesAMisreadFileThatSparkWouldSkipAsCorrupt() throws Exception {
    String ignore = "spark.sql.files.ignoreCorruptFiles";
    catches(
        Bug.SWAPPED_IDS,
        Write.of("ids", "select word from {FLAT}").set(ignore, true),
        "a Parquet page");
    String folder =
        TextInput.write(
            spark, Write.of("signs", "select -id from range(0, 99, 1, 1)").format("csv"));
    Write load = Write.of("load", unused -> spark.session().read().schema("n long").csv(folder));
    catches(Bug.LOST_SIGN, load.set(ignore, true), "a record of text");
  }

  @Test
  void catchesARowInAnotherPartitionOfAShuffle() throws Exception {
    Write write =
        Write.of("partition", "select /*+ repartition(2, id) */ id from range(0, 99, 1, 1)")
            .set(Saboteur.SETTING, Bug.WRONG_PARTITION);
    SortedMap<String, String> stock = spark.runStock(write).assertSucceeded().files();
    assertThat(spark.run(write).assertSucceeded().files()).as("unchecked").isNotEqualTo(stock);

    Outcome verified = spark.run(write.set(Spark.VERIFY, 1)).assertSucceeded();

    assertThat(verified.files()).isEqualTo(stock);
    assertThat(verified.events().taskErrors())
        .singleElement()
        .asString()
        .containsPattern("rowview verify: partition \\d of the shuffle");
  }

  @Test
  void catchesAMisreadVector() throws Exception {
    assumeTrue(spark.session().sparkContext().isLocal(), "the Arrow source is local");
    Dataset<Row> vectors = ArrowSource.copyOf(spark.sql(FOUR_TASKS), ChangingVector::new);
    catches(Bug.MISREAD_VECTOR, Write.of("vector", unused -> vectors), "part-\\S+.*\\bid\\b");
  }

  @Test
  void checksItsShareOfTasks() throws Exception {
    Write write = Write.of("share", "select id from range(0, 40, 1, 40)").set(Spark.VERIFY, 0.5);
    assertThat(spark.run(write).assertSucceeded().report())
        .map(line -> line.text("verify"))
        .contains("true", "false");
  }

  private static void catches(Bug bug, Write write, String naming) throws Exception {
    write.set(Saboteur.SETTING, bug);
    SortedMap<String, String> stock = spark.runStock(write).assertSucceeded().files();
    assertThat(spark.run(write).assertSucceeded().files()).as("unchecked").isNotEqualTo(stock);

    Outcome verified = spark.run(write.set(Spark.VERIFY, 1)).assertSucceeded();
    assertThat(verified.files()).isEqualTo(stock);
    List<ReportLine> retries =
        verified.report().stream().filter(line -> line.number("attempt") > 0).toList();
    assertThat(retries).isNotEmpty().allMatch(Spark::ranStock);
    assertThat(verified.report())
        .filteredOn(line -> line.json().has("mismatch"))
        .hasSameSizeAs(retries)
        .allMatch(line -> line.text("status").equals("failed"));
    assertThat(verified.events().taskErrors())
        .hasSameSizeAs(retries)
        .hasSize(verified.report().size() / 2)
        .allSatisfy(error -> assertThat(error).containsPattern("rowview verify:.*" + naming));
    if (!spark.session().sparkContext().isLocal() && retries.size() > 1) {
      assertThat(verified.report()).map(line -> line.text("executor")).contains("0", "1");
    }
  }
}
