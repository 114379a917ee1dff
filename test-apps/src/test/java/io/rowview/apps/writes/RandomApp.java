package io.rowview.apps.writes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.rowview.apps.fork.Build;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.RandomTable;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Random schemas, null shapes, batch sizes and writer settings. Each release has its own seeds. */
public final class RandomApp {
  private static final int TABLES = Build.count("tables", 8);

  @RegisterExtension
  static final Spark spark =
      new Spark()
          .set("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED")
          .set("spark.sql.parquet.int96RebaseModeInWrite", "CORRECTED");

  @TestFactory
  Stream<DynamicTest> matchesStock() {
    String release = System.getProperty("apps.spark") + System.getProperty("apps.scala");
    long first = Long.getLong("apps.seed", release.hashCode() * 1000L);
    return LongStream.range(first, first + TABLES)
        .mapToObj(seed -> dynamicTest("seed " + seed, () -> check(seed)));
  }

  private static void check(long seed) throws Exception {
    RandomTable table = new RandomTable(seed);
    Dataset<Row> rows = table.in(spark.session());
    String format = table.oneOf("parquet", "parquet", "orc");
    Write first = randomSettings(table, Write.of(seed + " rows", unused -> rows), format);
    String written = Parity.check(spark, first).folder().toString();

    Dataset<Row> scan = spark.session().read().format(format).schema(rows.schema()).load(written);
    int batchSize = table.oneOf(7, 100, 1000, 4096);
    Write second =
        Write.of(seed + " batches", unused -> scan)
            .set("spark.sql.parquet.columnarReaderBatchSize", batchSize)
            .set("spark.sql.orc.columnarReaderBatchSize", batchSize)
            .set("spark.sql.columnVector.offheap.enabled", table.oneOf(false, true))
            .uses("views");
    randomSettings(table, second, table.oneOf("parquet", "parquet", "orc"));
    if (format.equals("parquet") && first.hasOption("parquet.writer.version", "v2")) {
      // Spark's vectorized reader garbles some decimals of version 2 files, and then fails on them.
      checkOrFailAlike(second, "NUMERIC_VALUE_OUT_OF_RANGE");
    } else {
      Parity.check(spark, second);
    }
    checkText(seed, table, scan);
    if (spark.isAtLeast("4.1")) {
      checkVariants(seed, table, rows);
    }
    checkStage(seed, table, rows);
  }

  /** Each row is also there as a variant, whose shredding Spark infers. */
  private static void checkVariants(long seed, RandomTable table, Dataset<Row> rows)
      throws Exception {
    Dataset<Row> documents =
        rows.coalesce(1).selectExpr("*", "try_parse_json(to_json(struct(*))) doc");
    Write write =
        Write.of(seed + " variants", unused -> documents)
            .set("spark.sql.variant.inferShreddingSchema", true);
    Parity.check(spark, randomSettings(table, write, "parquet"));
  }

  /** The table is repeated, since the stage of a small task is not rewritten. */
  private static void checkStage(long seed, RandomTable table, Dataset<Row> rows) throws Exception {
    long copies = 5000 / rows.count() + 1;
    Dataset<Row> repeated =
        rows.coalesce(1)
            .withColumn("n", functions.expr("explode(sequence(1, %d))".formatted(copies)))
            .withColumn("id", functions.monotonically_increasing_id());
    String folder =
        spark
            .runStock(Write.of(seed + " repeated", unused -> repeated))
            .assertSucceeded()
            .folder()
            .toString();
    Dataset<Row> scan =
        spark
            .session()
            .read()
            .schema(repeated.schema())
            .parquet(folder)
            .where(
                table.oneOf(
                    "id % 3 > 0",
                    "id % 50 = 0 or k is null",
                    "rand(1) < 0.7",
                    "f1 is not null or id < 99",
                    "true"));
    Dataset<Row> keys =
        functions.broadcast(spark.sql("select id % 9 j, concat('n', id) name from range(12)"));
    String join = table.oneOf("", "inner", "left", "left_semi", "left_anti");
    Dataset<Row> joined =
        join.isEmpty()
            ? scan
            : scan.join(
                keys,
                functions.expr(
                    table.oneOf("id % 11 = j", "id % 11 = j and n < j", "id % 7 > j + 4")),
                join);
    Dataset<Row> query =
        joined.selectExpr(
            "*",
            table.oneOf("id + k", "string(f2)", "struct(f1, id)", "rand(2)", "if(k > 0, f1, null)")
                + " x",
            table.oneOf("'text'", "1.25", "bigint(null)", "explode(array(f2, f2))") + " y");
    Write write =
        Write.of(seed + " stage", unused -> query)
            .set("spark.sql.columnVector.offheap.enabled", table.oneOf(false, true))
            .uses("views")
            .expect(line -> assertThat(line.declined()).as("%s", line).doesNotContainKey("views"));
    Parity.check(spark, randomSettings(table, write, table.oneOf("parquet", "parquet", "orc")));
  }

  /** Each format gets the columns that it can hold. A projection of them keeps the batches. */
  private static void checkText(long seed, RandomTable table, Dataset<Row> scan) throws Exception {
    String format =
        spark.isAtLeast("4.0")
            ? table.oneOf("json", "xml", "csv", "text")
            : table.oneOf("json", "json", "csv", "text");
    List<String> columns =
        Stream.of(scan.schema().fields())
            .filter(field -> holds(format, field.dataType().sql()))
            .map(StructField::name)
            .limit(format.equals("text") ? 1 : Long.MAX_VALUE)
            .toList();
    if (columns.isEmpty()) {
      return;
    }
    // With the prefix f, XML prints most fields as attributes.
    Write write =
        Write.of(seed + " " + format, unused -> scan.selectExpr(columns.toArray(String[]::new)))
            .format(format)
            .option("rowTag", "row")
            .option("attributePrefix", table.oneOf("_", "f"))
            .option("validateName", false)
            .option("compression", table.oneOf("none", "gzip"))
            .set(Spark.WRITERS, table.oneOf(1, 3))
            .uses("views");
    String types = scan.schema().sql();
    if (format.equals("xml") && (types.contains("MAP<") || types.contains("BINARY"))) {
      // As attributes, these would be printed as their addresses.
      write.option("attributePrefix", "_");
    } else {
      write.set(Spark.VERIFY, table.oneOf(0, 1));
    }
    if (columns.size() > 1 && table.oneOf(false, true)) {
      write.partitionBy("k").uses("group");
    }
    // XML has no way to write some characters, nor a binary in Spark 4.0.0.
    checkOrFailAlike(write, "");
  }

  /** If stock fails, it must be with this text, and the patched write must have its message. */
  private static void checkOrFailAlike(Write write, String permittedError) throws Exception {
    Outcome stock = Parity.runPrepared(spark, write);
    Outcome patched = spark.run(write);
    if (stock.error() != null) {
      write.failsWith(permittedError);
      assertThat(patched.error()).as("the error of %s", write.name()).isNotNull();
      assertThat(messageWithoutAddresses(patched)).isEqualTo(messageWithoutAddresses(stock));
    }
    Parity.check(write, stock, patched);
  }

  private static String messageWithoutAddresses(Outcome failed) {
    return ExceptionUtils.getRootCauseMessage(failed.error()).replaceAll("\\[B@[0-9a-f]+", "[B@");
  }

  private static boolean holds(String format, String type) {
    return switch (format) {
      case "text" -> type.equals("STRING");
      case "csv" -> !type.contains("<") && !type.equals("BINARY");
      case "xml" -> !type.contains("INTERVAL");
      default -> true;
    };
  }

  static Write randomSettings(RandomTable draw, Write write, String format) {
    if (draw.oneOf(false, false, true)) {
      write.partitionBy("k").uses("group");
    }
    String rebase = draw.oneOf("CORRECTED", "LEGACY");
    return write
        .format(format)
        .uses(format)
        .set(Spark.WRITERS, draw.oneOf(1, 1, 3))
        .set(Spark.VERIFY, draw.oneOf(0, 0, 0, 1))
        .set("spark.sql.parquet.writeLegacyFormat", draw.oneOf(false, false, true))
        .set("spark.sql.parquet.datetimeRebaseModeInWrite", rebase)
        .set("spark.sql.parquet.int96RebaseModeInWrite", rebase)
        .set(
            "spark.sql.parquet.outputTimestampType",
            draw.oneOf("INT96", "TIMESTAMP_MICROS", "TIMESTAMP_MILLIS"))
        .option("maxRecordsPerFile", draw.oneOf(0, 0, 1111))
        .option("compression", draw.oneOf("none", "snappy", "zstd"))
        .option("parquet.writer.version", draw.oneOf("v1", "v1", "v2"))
        .option("parquet.block.size", draw.oneOf(5000, 60_000, 1 << 22))
        .option("parquet.page.size", draw.oneOf(100, 2000, 1 << 20))
        .option("parquet.dictionary.page.size", draw.oneOf(100, 4000, 1 << 20))
        .option("parquet.page.row.count.limit", draw.oneOf(50, 777, 20_000))
        .option("parquet.page.size.row.check.min", draw.oneOf(1, 100, 100))
        .option("parquet.enable.dictionary", draw.oneOf(true, true, false))
        .option("parquet.bloom.filter.enabled", draw.oneOf(false, false, true))
        .option("parquet.bloom.filter.max.bytes", 1024)
        .option("orc.stripe.size", draw.oneOf(20_000, 1 << 22))
        .option("orc.rows.between.memory.checks", draw.oneOf(100, 5000))
        .option("orc.row.index.stride", draw.oneOf(1000, 10_000))
        .option("orc.dictionary.key.threshold", draw.oneOf(0.0, 0.8, 1.0));
  }
}
