package io.rowview.apps.writes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.rowview.apps.fork.Build;
import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.RandomTable;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The encoders of CSV and JSON, behind real codecs and with the other patches. */
public final class TextApp {
  private static final int TABLES = Build.count("tables", 3);

  /** Spark 3.5 writes no binary as CSV. */
  private static final String FLAT =
      "select id, k, tag, bool, i8, i64, f32, f64, word, text, string(bytes) s, day, instant, clock, d7, d38, months, days from {FLAT}";

  private static final String ORDINARY =
      "select id, id / 7 d, string(id) s, timestamp_seconds(id * 99999) t, cast(id as decimal(30, 2)) m from range(0, 900, 1, 1)";

  /** Two rows are too long to be gathered, and three others have a NaN. */
  private static final String ODD =
      "select if(id % 300 = 1, double('NaN'), id) d, repeat('x', if(id % 450 = 7, 600000, 1)) s from range(0, 900, 1, 1)";

  private static final String NANOS_ENABLED = "spark.sql.timestampNanosTypes.enabled";

  /** One row is too long for the encoder, which leaves it to Spark's writer. */
  private static final String NANOS =
      """
      select cast(text as timestamp_ntz(9)) n, cast(text as timestamp_ltz(7)) l, int(id % 3) k,
        repeat('x', if(id = 400, 600000, 1)) s
      from (select id, concat(1500 + nullif(id, 5), '-01-02 03:04:05.', id * 1234567 % 999999999) text from range(0, 900, 1, 1))""";

  @RegisterExtension static final Spark spark = new Spark();

  @TestFactory
  Stream<DynamicTest> encodes() {
    return Parity.tests(
        spark,
        Stream.of("csv", "json")
            .flatMap(
                format ->
                    Stream.of(
                            Write.of(format + " from batches", FLAT)
                                .option("header", true)
                                .fromBatches(),
                            Write.of(format + " from rows, in blocks", FLAT + " sort by array(i64)")
                                .option("compression", "lz4")
                                .fromRows(),
                            Write.of(format + " grouped, on threads, verified", FLAT)
                                .partitionBy("tag")
                                .option("compression", "gzip")
                                .option("header", true)
                                .set(Spark.WRITERS, 3)
                                .set(Spark.VERIFY, 1)
                                .uses("group", "writers"),
                            Write.of(format + " with many open files", FLAT)
                                .partitionBy("k")
                                .set("spark.sql.maxConcurrentOutputFileWriters", 9),
                            Write.of(format + " with legacy formatters and nulls", FLAT)
                                .set("spark.sql.legacy.timeParserPolicy", "LEGACY")
                                .set(
                                    "spark.sql.legacy.nullValueWrittenAsQuotedEmptyStringCsv",
                                    true),
                            Write.of(format + " of ordinary values", ORDINARY)
                                .expect(line -> assertThat(line.valueFallbacks()).isEmpty()),
                            Write.of(format + " of odd values", ODD)
                                .fallsBack(format, 2)
                                .expect(
                                    line ->
                                        assertThat(line.valueFallbacks())
                                            .isEqualTo(Map.of(format, 3L))),
                            Write.of(format + " with a pattern that fails", FLAT)
                                .option("timestampNTZFormat", "HH XXX")
                                .failsWith("OffsetSeconds"))
                        .map(write -> write.format(format).uses(format))));
  }

  @TestFactory
  Stream<DynamicTest> encodesOtherTypes() {
    return Parity.tests(
        spark,
        Write.of("nested JSON", Input.NESTED).format("json").uses("json").fromBatches(),
        Write.of("variants as JSON", Input.SPARK_4_TYPES).since("4.0").format("json").uses("json"),
        Write.of("a user-defined type as JSON", Input.POINTS).format("json").uses("json"),
        Write.of("binaries as CSV", Input.FLAT).since("4.0").format("csv").uses("csv"));
  }

  @TestFactory
  Stream<DynamicTest> encodesNanoseconds() {
    Stream<Write> flat =
        Stream.of("csv", "json")
            .flatMap(
                format ->
                    Stream.of(
                            Write.of(format + " nanoseconds, verified", NANOS)
                                .option("header", true)
                                .set(Spark.VERIFY, 1),
                            Write.of(format + " nanoseconds that need quotes, in blocks", NANOS)
                                .option("timestampFormat", " yyyy,\"\\é SSSSSSSSS XXX")
                                .option("timestampNTZFormat", "ss.SSSSSSSSS")
                                .option("timeZone", "America/St_Johns")
                                .option("compression", "lz4")
                                .partitionBy("k"),
                            Write.of(format + " nanoseconds with a pattern that fails", NANOS)
                                .option("timestampNTZFormat", "HH XXX")
                                .failsWith("OffsetSeconds"))
                        .map(write -> write.format(format).uses(format).fallsBack(format, 1)));
    Stream<Write> nested =
        Stream.of(
            Write.of(
                    "nested nanoseconds",
                    "select array(struct(n), null) a, map(k, l) m, s from (" + NANOS + ")")
                .format("json")
                .uses("json")
                .fallsBack("json", 1),
            Write.of(
                    "nanoseconds as keys",
                    "select map(n, k) m from (" + NANOS + ") where n is not null")
                .format("json")
                .declines("json", "unsupported-type"));
    return Parity.tests(
        spark,
        Stream.concat(flat, nested).map(write -> write.since("4.3").set(NANOS_ENABLED, true)));
  }

  @TestFactory
  Stream<DynamicTest> declinesByName() {
    return Parity.tests(
        spark,
        Write.of("CSV in Latin-1", FLAT)
            .format("csv")
            .option("encoding", "ISO-8859-1")
            .declines("csv", "unsupported-setting: encoding"),
        Write.of("CSV in German", FLAT)
            .format("csv")
            .option("locale", "de-DE")
            .declines("csv", "unsupported-setting: locale"),
        Write.of("pretty JSON", Input.SMALL)
            .format("json")
            .option("pretty", true)
            .declines("json", "unsupported-setting: pretty"),
        Write.of("JSON with nested keys", Input.PRINTED)
            .format("json")
            .declines("json", "unsupported-type"));
  }

  @TestFactory
  Stream<DynamicTest> matchesStockOnRandomTables() {
    return LongStream.range(0, TABLES)
        .mapToObj(
            seed ->
                dynamicTest(
                    "seed " + seed,
                    () -> {
                      RandomTable table = new RandomTable(seed);
                      Dataset<Row> rows = table.in(spark.session());
                      check(table, "json", rows, ".*MAP<(STRUCT|ARRAY).*");
                      check(table, "csv", rows, ".*(<|BINARY).*");
                    }));
  }

  private static void check(RandomTable draw, String format, Dataset<Row> rows, String typesLeftOut)
      throws Exception {
    String[] leftOut =
        Stream.of(rows.schema().fields())
            .filter(field -> field.dataType().sql().matches(typesLeftOut))
            .map(StructField::name)
            .toArray(String[]::new);
    Parity.check(
        spark,
        Write.of("random " + format, unused -> rows.drop(leftOut))
            .format(format)
            .uses(format)
            .option("compression", draw.oneOf("none", "lz4", "gzip"))
            .option("sep", draw.oneOf(",", " ", "€"))
            .option("escape", draw.oneOf("\\", "\""))
            .option("quoteAll", draw.oneOf(false, true))
            .option("header", draw.oneOf(false, true))
            .option("ignoreTrailingWhiteSpace", draw.oneOf(false, true))
            .option("ignoreNullFields", draw.oneOf(false, true))
            .option("timeZone", draw.oneOf("UTC", "America/St_Johns")));
  }
}
