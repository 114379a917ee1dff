package io.rowview.apps.writes;

import static io.rowview.apps.harness.TextInput.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.compare.ReportLine;
import io.rowview.apps.fork.Build;
import io.rowview.apps.fork.Full;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.TextInput;
import io.rowview.apps.harness.Write;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Loads of CSV and JSON. */
public final class ParseApp {
  private static final String CARTS =
      """
      select id, if(id % 5 = 0, null, struct(concat('é', id % 9) name, struct(id / 4 n) sub)) owner,
        array_repeat(if(id % 7 = 0, null, struct(id sku)), int(id % 3)) items, map('k', array(id)) tags
      from range(0, 9000, 1, 1)""";

  /** Each ninth line is cut short, and each nine hundredth has no number. */
  private static final String ODD_LINES =
      "select case when id % 9 = 4 then string(id) when id % 900 = 0 then 'x,y' else concat(id, ',text') end from range(0, 9000, 1, 1)";

  @RegisterExtension static final Spark spark = new Spark().watched();

  private String carts;
  private String oddLines;

  @BeforeAll
  void writeInputs() throws Exception {
    TextInput.ordersIn(spark, "csv");
    TextInput.ordersIn(spark, "json");
    carts = TextInput.write(spark, Write.of("carts", CARTS).format("json"));
    oddLines = TextInput.write(spark, Write.of("odd", ODD_LINES).format("text"));
  }

  @TestFactory
  Stream<DynamicTest> keepsColumns() {
    String derived =
        "select *, upper(name) loud, input_file_block_length() size from %s where amount > 9 and id %% 5 > 0";
    Stream<Write> writes =
        Stream.of(
            Write.of("CSV", "select * from orders_csv"),
            Write.of("nested JSON, filtered", unused -> carts().where("id % 3 > 0")),
            Write.of("odd lines", unused -> oddLines("PERMISSIVE")).fallsBack("parse", 1010),
            Write.of("derived and partitioned", derived.formatted("orders_csv"))
                .partitionBy("k")
                .uses("group"),
            Write.of("verified", derived.formatted("orders_json")).set(Spark.VERIFY, 1),
            Write.of("without generated stages", derived.formatted("orders_json"))
                .set("spark.sql.codegen.wholeStage", false),
            Write.of("sorted", "select * from orders_json sort by name, total desc").uses("group"),
            Write.of(
                "joined",
                "select /*+ broadcast(r) */ o.*, r.id other from orders_csv o join range(9) r on o.k = r.id % 3"),
            Write.of("into ORC", unused -> carts()).format("orc").uses("orc"),
            Write.of("into JSON", unused -> carts()).format("json").uses("json"),
            Write.of(
                "pruned within structs", unused -> carts().selectExpr("id", "owner.sub", "items")),
            Write.of(
                    "odd lines dropped",
                    unused -> oddLines("DROPMALFORMED").drop("_corrupt_record"))
                .fallsBack("parse", 1010),
            Write.of("inferred from JSON", unused -> reader().json(carts)),
            Write.of("legacy times", "select * from orders_csv")
                .set("spark.sql.legacy.timeParserPolicy", "LEGACY")
                .expect(line -> assertThat(line.valueFallbacks()).containsEntry("parse", 18_000L)));
    return Parity.tests(spark, writes.map(write -> write.uses("parse").fromBatches()));
  }

  @TestFactory
  Stream<DynamicTest> givesOthersRows() {
    String messages =
        "(select to_json(struct(*)) j, to_csv(struct(id, name)) c from (" + ORDERS + "))";
    Stream<Write> writes =
        Stream.of(
            Write.of(
                "expressions",
                "select from_json(j, 'id long, name string, instant timestamp') a, from_csv(c, 'id long, name string') b,"
                    + " transform(array(j, '[1]', '[2, 3]'), x -> from_json(if(x = j, '[]', x), 'array<int>')) c from "
                    + messages),
            Write.of("a limit", "select * from (select * from orders_csv limit 10) where id > 1"),
            Write.of("a V2 scan", unused -> carts())
                .set("spark.sql.sources.useV1SourceList", "parquet"),
            Write.of("without views", "select * from orders_csv").set(Spark.DISABLE, "views"));
    return Build.share(writes)
        .map(
            write ->
                DynamicTest.dynamicTest(
                    write.name(),
                    () ->
                        assertThat(Parity.check(spark, write).report())
                            .anyMatch(line -> line.patches().contains("parse"))));
  }

  @Full
  @Test
  void readsSplitsOfCompressedFilesWithPartitionsAndMetadata() throws Exception {
    String folder =
        TextInput.write(
            spark,
            Write.of("parts", ORDERS)
                .format("csv")
                .option("header", true)
                .option("compression", "bzip2")
                .partitionBy("k", "paid"));
    Parity.check(
        spark,
        Write.of(
                "parts",
                unused ->
                    reader()
                        .option("header", true)
                        .option("inferSchema", true)
                        .csv(folder)
                        .selectExpr("*", "_metadata"))
            .set("spark.sql.files.maxPartitionBytes", 9000)
            .uses("parse"));
  }

  @Full
  @Test
  void keepsTheRowsBeforeTheDamageInACompressedFile() throws Exception {
    Path folder =
        Path.of(
            TextInput.write(
                spark, Write.of("gzip", CARTS).format("json").option("compression", "gzip")));
    Path cut = Files.createDirectories(spark.newFolder("cut")).resolve("carts.json.gz");
    try (Stream<Path> files = Files.list(folder)) {
      byte[] whole =
          Files.readAllBytes(
              files.filter(file -> file.toString().endsWith(".gz")).findAny().orElseThrow());
      Files.write(cut, Arrays.copyOf(whole, whole.length / 2));
    }
    Function<Spark, Dataset<Row>> rows =
        unused -> reader().schema(carts().schema()).json(cut.toString());
    Parity.check(spark, Write.of("cut", rows).failsWith("Unexpected end of input stream"));
    Parity.check(
        spark,
        Write.of("cut, ignored", rows)
            .set("spark.sql.files.ignoreCorruptFiles", true)
            .uses("parse")
            .fromBatches());
  }

  @Test
  void leavesToSparkMostOfManyTinyFiles() throws Exception {
    String lines = "select concat(id, if(id % 2 = 0, ',text', '')) from range(0, 60, 1, 1)";
    String folder =
        TextInput.write(
            spark, Write.of("tiny", lines).format("text").option("maxRecordsPerFile", 2));
    Parity.check(
        spark,
        Write.of("tiny", unused -> reader().schema("n int, s string").csv(folder).coalesce(1))
            .fallsBack("parse", 16)
            .expect(line -> assertThat(line.declined().get("parse")).startsWith("small-task")));
  }

  @Test
  void failsWithTheErrorThatStockMeetsFirst() throws Exception {
    String lines = "select if(id = 8000, 'x', string(id)) from range(0, 9000, 1, 1)";
    String folder = TextInput.write(spark, Write.of("late", lines).format("text"));
    Dataset<Row> numbers = reader().schema("n int").option("mode", "FAILFAST").csv(folder);
    Parity.check(
        spark,
        Write.of("malformed", unused -> numbers).failsWith("NumberFormatException").uses("parse"));
    Parity.check(
        spark,
        Write.of(
                "earlier",
                unused -> numbers.selectExpr("n", "if(n = 7999, raise_error('earlier'), n) m"))
            .failsWith("earlier")
            .uses("parse"));
  }

  @Test
  void reportsAQueryApartFromWrites() throws Exception {
    int earlier = Spark.report().size();
    assertThat(spark.sql("select sum(total) from orders_csv where paid").first().getDecimal(0))
        .isEqualByComparingTo("4498500");
    assertThat(Spark.report().subList(earlier, Spark.report().size()))
        .allMatch(line -> line.text("kind").equals("query") && line.number("rows") == 0)
        .map(ReportLine::patches)
        .containsExactly(Set.of("parse", "shuffle"), Set.of("shuffle"));
  }

  @Full
  @Test
  void keepsColumnsInAStream() throws Exception {
    Write write =
        Write.by(
                "stream",
                (unused, folder) ->
                    spark
                        .session()
                        .readStream()
                        .schema(carts().schema())
                        .json(carts)
                        .where("id % 2 = 0")
                        .writeStream()
                        .trigger(Trigger.AvailableNow())
                        .start(folder)
                        .awaitTermination())
            .set("spark.sql.streaming.checkpointLocation", Spark.WORK.resolve("checkpoints"))
            .uses("parse", "parquet")
            .fromBatches();
    Outcome stock = spark.runStock(write).assertSucceeded();
    Outcome patched = spark.run(write).assertSucceeded().assertTookPathOf(write);
    assertThat(patched.visibleFiles()).isNotEmpty().isEqualTo(stock.visibleFiles());
  }

  private Dataset<Row> carts() {
    return reader().schema(spark.sql(CARTS).schema()).json(carts);
  }

  private Dataset<Row> oddLines(String mode) {
    return reader()
        .schema("n int, s string, _corrupt_record string")
        .option("mode", mode)
        .csv(oddLines);
  }

  private static DataFrameReader reader() {
    return spark.session().read();
  }
}
