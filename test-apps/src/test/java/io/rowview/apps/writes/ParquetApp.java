package io.rowview.apps.writes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.rowview.apps.foreign.OwnWriteSupport;
import io.rowview.apps.harness.HdfsLikeFileSystem;
import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.MetadataBuilder;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The Parquet encoder: types, writer settings, and what it leaves to Spark. */
public final class ParquetApp {
  private static final String DATE_REBASE = "spark.sql.parquet.datetimeRebaseModeInWrite";
  private static final String INT96_REBASE = "spark.sql.parquet.int96RebaseModeInWrite";
  private static final String TIMESTAMPS = "spark.sql.parquet.outputTimestampType";
  private static final String OLD_TIMES =
      """
      select date'1582-09-01' + int(id) d, timestamp_ntz'1500-01-01 00:00:00' n,
        array(struct(timestamp_micros(id * 99999999999999 - 30000000000000001) t)) t
      from range(400)""";
  private static final String NANOS_ENABLED = "spark.sql.timestampNanosTypes.enabled";
  private static final String NANOS =
      """
      select id, int(id %% 3) k, cast(text as timestamp_ntz(9)) n, array(struct(cast(text as timestamp_ltz(7)) l)) a
      from (select id, concat(%d + nullif(id %% 200, 5), '-01-02 03:04:05.', id * 1234567 %% 999999999) text from range(0, 900, 1, 1))""";
  private static final String FAR_TIMES =
      "select timestamp_micros(shiftright(xxhash64(id), int(id % 9))) t from range(500)";

  @RegisterExtension
  static final Spark spark =
      new Spark()
          .set("spark.hadoop.fs.hdfs.impl", HdfsLikeFileSystem.class.getName())
          .set("spark.sql.variant.inferShreddingSchema", false);

  @TestFactory
  Stream<DynamicTest> encodesValues() {
    return encoded(
        Write.of("flat types", Input.FLAT).smallPages().fromBatches(),
        Write.of("flat types from rows", "select * from {FLAT} where id != 7").smallPages(),
        Write.of("nested types", Input.NESTED).smallPages().fromBatches(),
        Write.of("nested types from rows", "select * from {NESTED} where id != 7").smallPages(),
        Write.of("a user-defined type", Input.POINTS),
        Write.of("collations and variants", Input.SPARK_4_TYPES).since("4.0"),
        Write.of(
                "times of day",
                "select id, if(id % 5 = 0, null, make_time(int(id % 24), 1, 2.5)) t from range(500)")
            .since("4.1")
            .set("spark.sql.timeType.enabled", true),
        Write.of("nanoseconds", NANOS.formatted(1900))
            .since("4.3")
            .set(NANOS_ENABLED, true)
            .set(Spark.VERIFY, 1),
        Write.of("nanoseconds, partitioned", NANOS.formatted(1900))
            .since("4.3")
            .set(NANOS_ENABLED, true)
            .partitionBy("k"),
        Write.of("nanoseconds that no long holds", NANOS.formatted(2200))
            .since("4.3")
            .set(NANOS_ENABLED, true)
            .failsWith("OVERFLOW"),
        Write.of("far timestamps as INT96", FAR_TIMES).set(INT96_REBASE, "CORRECTED"),
        Write.of("millis round down", Input.FLAT).set(TIMESTAMPS, "TIMESTAMP_MILLIS"),
        Write.of("rebased INT96", OLD_TIMES).set(DATE_REBASE, "LEGACY").set(INT96_REBASE, "LEGACY"),
        Write.of("rebased micros", OLD_TIMES)
            .set(DATE_REBASE, "LEGACY")
            .set(TIMESTAMPS, "TIMESTAMP_MICROS"),
        Write.of("an ancient date", OLD_TIMES)
            .set(DATE_REBASE, "EXCEPTION")
            .set(INT96_REBASE, "CORRECTED")
            .failsWith("WRITE_ANCIENT_DATETIME"),
        Write.of(
                "a dictionary after row groups of nulls",
                "select uuid, if(id < 4000, null, string(id % 3)) s"
                    + " from (select id, md5(string(id)) uuid from range(8000))")
            .smallPages(),
        Write.of(
            "small rows, then huge ones",
            "select repeat(string(id), if(id < 3000, 1, 30000)) s from range(3060)"));
  }

  @TestFactory
  Stream<DynamicTest> honoursSettings() {
    return encoded(
        Write.of("legacy layout", Input.NESTED).set("spark.sql.parquet.writeLegacyFormat", true),
        Write.of("legacy decimals", Input.FLAT).set("spark.sql.parquet.writeLegacyFormat", true),
        Write.of("field ids", ParquetApp::withFieldId),
        Write.of("bloom filters", Input.FLAT)
            .option("parquet.bloom.filter.enabled", true)
            .option("parquet.bloom.filter.max.bytes", 4096),
        Write.of("options from the session", Input.FLAT)
            .set("parquet.enable.dictionary#word", false)
            .set("parquet.page.row.count.limit", 333)
            .set("parquet.statistics.truncate.length", 5)
            .set("parquet.page.write-checksum.enabled", false),
        Write.of("v2 pages", Input.FLAT)
            .smallPages()
            .option("parquet.writer.version", "v2")
            .option("compression", "lzo"),
        Write.of("nested v2 pages", Input.NESTED)
            .option("parquet.writer.version", "v2")
            .set(Spark.VERIFY, 1),
        Write.of("zstd", Input.FLAT).option("compression", "zstd"),
        Write.of("gzip", Input.NESTED).option("compression", "gzip"),
        Write.of("Hadoop's lz4", Input.NESTED).option("compression", "lz4"),
        Write.of("a codec that shows its pieces", Input.FLAT).option("compression", "lzo"),
        Write.of("the pieces of small pages", Input.NESTED)
            .smallPages()
            .option("compression", "lzo"),
        Write.of(
                "the pieces of long pages",
                """
                select array_repeat(id % 3 = 0, 9000) flags, sequence(0, id % 7 * 2000) steps,
                  repeat(string(id), if(id % 40 = 0, 99999, id)) text from range(150)""")
            .option("compression", "lzo"),
        Write.of("exact maxRecordsPerFile", Input.FLAT).option("maxRecordsPerFile", 4500));
  }

  @Test
  void skipsTheSearchForSettingsOfColumnsOnlyInAWriteOfItsOwn(@TempDir Path folder) {
    Dataset<Row> searches =
        spark
            .session()
            .range(0, 1, 1, 1)
            .map((MapFunction<Long, Boolean>) id -> searches(), Encoders.BOOLEAN())
            .toDF();
    searches.write().parquet(folder.resolve("out").toString());

    assertThat(
            spark.session().read().parquet(folder.resolve("out").toString()).first().getBoolean(0))
        .isFalse();
    assertThat(searches.first().getBoolean(0)).isTrue();
  }

  /** A parser without its list of helpers fails at the first key that it looks at. */
  private static boolean searches() throws ReflectiveOperationException {
    Constructor<?> maker =
        Class.forName("org.apache.parquet.hadoop.ColumnConfigParser").getDeclaredConstructor();
    maker.setAccessible(true);
    Object parser = maker.newInstance();
    FieldUtils.writeField(parser, "helpers", null, true);
    Method search = parser.getClass().getMethod("parseConfig", Configuration.class);
    search.setAccessible(true);
    return catchThrowable(() -> search.invoke(parser, new Configuration())) != null;
  }

  @TestFactory
  Stream<DynamicTest> declines() {
    return Parity.tests(
        spark,
        Write.of("a custom WriteSupport", Input.NESTED)
            .format(OwnWriteSupport.Format.class.getName())
            .declines("parquet", "custom-write-support"));
  }

  @TestFactory
  Stream<DynamicTest> shredsVariants() {
    Stream<Write> writes =
        Stream.of(
            inferred(Write.of("inferred", Input.DOCUMENTS)).smallPages(),
            inferred(Write.of("inferred, partitioned", Input.DOCUMENTS))
                .partitionBy("k")
                .uses("group"),
            inferred(Write.of("inferred, verified", Input.DOCUMENTS)).set(Spark.VERIFY, 1),
            inferred(Write.of("inferred for each of several files", Input.DOCUMENTS))
                .option("maxRecordsPerFile", 5000),
            Write.of("by a given schema", "select id, word, doc from {DOCUMENTS}")
                .since("4.0")
                .set(
                    "spark.sql.variant.forceShreddingSchemaForTest",
                    "n int, d decimal(9, 2), at timestamp, list array<string>, more variant"));
    return Parity.tests(
        spark,
        writes.map(
            write ->
                write
                    .set("spark.sql.variant.writeShredding.enabled", true)
                    .uses("views", "parquet")
                    .fromBatches()));
  }

  @Test
  void writesStocksSchemaOnlyFileForNoRows() throws Exception {
    Outcome outcome = Parity.check(spark, Write.of("empty", "select * from {LAKE} where id < 0"));
    assertThat(outcome.report()).singleElement().matches(line -> line.number("files") == 1);
  }

  @Test
  void padsRowGroupsToHdfsBlocks() throws Exception {
    Write write =
        Write.of("hdfs", Input.FLAT)
            .smallPages()
            .option("parquet.writer.max-padding", 20_000)
            .uses("parquet");
    Outcome local = Parity.runPrepared(spark, write);
    Outcome padded = Parity.check(spark, write.scheme("hdfs"));
    assertThat(padded.files()).isNotEqualTo(local.files());
    Parity.check(spark, write.set(Spark.VERIFY, 1));
  }

  private static Write inferred(Write write) {
    return write.since("4.1").set("spark.sql.variant.inferShreddingSchema", true);
  }

  private static Dataset<Row> withFieldId(Spark spark) {
    Dataset<Row> table = spark.read(Input.NESTED);
    return table.withMetadata("rec", new MetadataBuilder().putLong("parquet.field.id", 7).build());
  }

  private static Stream<DynamicTest> encoded(Write... writes) {
    return Parity.tests(spark, Stream.of(writes).map(write -> write.uses("parquet")));
  }
}
