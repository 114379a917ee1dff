package io.rowview.apps.writes;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.rowview.apps.fork.Build;
import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.RandomTable;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The {@code avro} patch, with the others around it. */
public final class AvroApp {
  /** Spark 4 has the format's class without spark-avro, but not its short name. */
  public static final String AVRO = "org.apache.spark.sql.avro.AvroFileFormat";

  private static final int TABLES = Build.count("tables", 3);
  private static final String REBASE = "spark.sql.avro.datetimeRebaseModeInWrite";
  private static final String NESTED = "select id, k, rec, ints, grid, dict, items.b from {NESTED}";
  private static final String EARLY =
      "select date_from_unix_date(int(id * -500)) day, array(timestamp_seconds(id * -50000000)) times from {SMALL}";

  @RegisterExtension static final Spark spark = new Spark();

  @TestFactory
  Stream<DynamicTest> encodes() {
    return Parity.tests(
        spark,
        Stream.of(
                Write.of("flat", Input.FLAT).set(Spark.VERIFY, 1).uses("views").fromBatches(),
                Write.of("nested partitions", NESTED)
                    .partitionBy("k")
                    .option("compression", "zstandard")
                    .set(Spark.WRITERS, 3)
                    .uses("views", "group", "writers"),
                Write.of("concurrent writers", "select id, s, id % 3 k from {SMALL}")
                    .partitionBy("k")
                    .option("maxRecordsPerFile", 100)
                    .set("spark.sql.maxConcurrentOutputFileWriters", 2),
                Write.of("no rows", "select * from {SMALL} where id < 0"),
                Write.of("rebased", EARLY)
                    .set(REBASE, "LEGACY")
                    .set("spark.sql.session.timeZone", "Asia/Kolkata"),
                Write.of("too early", EARLY)
                    .set(REBASE, "EXCEPTION")
                    .failsWith("WRITE_ANCIENT_DATETIME"),
                ownSchema("own schema", "string(id)", "'string'"),
                ownSchema("a null that the schema forbids", "nullif(s, '300')", "'string'")
                    .failsWith("null"),
                Write.of(
                        "repeated keys",
                        "select if(id = 7, map(string(x'80'), 1, string(x'81'), 2), null) m from {SMALL}")
                    .fallsBack("avro", 1))
            .map(write -> write.format(AVRO).uses("avro")));
  }

  @TestFactory
  Stream<DynamicTest> compresses() {
    return Parity.tests(
        spark,
        Stream.of("uncompressed", "deflate", "bzip2", "xz")
            .map(
                codec ->
                    Write.of(codec, Input.SMALL)
                        .format(AVRO)
                        .option("compression", codec)
                        .option("avro.mapred.sync.interval", 1000)
                        .uses("avro")));
  }

  @TestFactory
  Stream<DynamicTest> leavesEncodingToSpark() {
    return Parity.tests(
        spark,
        Write.of("switched off", NESTED)
            .format(AVRO)
            .partitionBy("k")
            .set(Spark.DISABLE, "avro")
            .set(Spark.VERIFY, 1)
            .uses("views", "group")
            .declines("avro", "switched-off"),
        ownSchema("a schema that does not fit", "s", "'int'")
            .format(AVRO)
            .failsWith("Cannot convert SQL")
            .declines("avro", "unsupported-setting: avroSchema"));
  }

  @TestFactory
  Stream<DynamicTest> matchesStockOnRandomTables() {
    long first = Long.getLong("apps.seed", System.getProperty("apps.spark").hashCode() * 1000L);
    return LongStream.range(first, first + TABLES)
        .mapToObj(seed -> dynamicTest("seed " + seed, () -> checkRandomTable(seed)));
  }

  private static void checkRandomTable(long seed) throws Exception {
    RandomTable table = new RandomTable(seed, true);
    Dataset<Row> rows = table.in(spark.session());
    Parity.check(spark, randomSettings(table, Write.of(seed + " rows", unused -> rows)));

    Write input =
        Write.of(seed + " input", unused -> rows)
            .set("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED")
            .set("spark.sql.parquet.int96RebaseModeInWrite", "CORRECTED");
    String folder = spark.runStock(input).assertSucceeded().folder().toString();
    Dataset<Row> scan = spark.session().read().schema(rows.schema()).parquet(folder);
    Write write =
        Write.of(seed + " batches", unused -> scan)
            .set("spark.sql.parquet.columnarReaderBatchSize", table.oneOf(100, 1000, 4096))
            .set("spark.sql.columnVector.offheap.enabled", table.oneOf(false, true))
            .uses("views");
    Parity.check(spark, randomSettings(table, write));
  }

  private static Write randomSettings(RandomTable draw, Write write) {
    if (draw.oneOf(false, false, true)) {
      write.partitionBy("k").uses("group");
    }
    return write
        .format(AVRO)
        .uses("avro")
        .set(Spark.WRITERS, draw.oneOf(1, 1, 3))
        .set(Spark.VERIFY, draw.oneOf(0, 0, 1))
        .set(REBASE, draw.oneOf("CORRECTED", "LEGACY"))
        .option("maxRecordsPerFile", draw.oneOf(0, 0, 1111))
        .option("compression", draw.oneOf("uncompressed", "snappy", "deflate", "zstandard"))
        .option("avro.mapred.sync.interval", draw.oneOf(32, 3000, 64_000));
  }

  /** The fields are in another order than the columns, and one has no column. */
  private static Write ownSchema(String name, String value, String type) {
    String schema =
        """
        {'type': 'record', 'name': 'row', 'fields': [{'name': 'v', 'type': %s},
          {'name': 'extra', 'type': ['null', 'int']}, {'name': 'id', 'type': ['int', 'long']}]}""";
    return Write.of(name, "select id, " + value + " v from {SMALL}")
        .option("avroSchema", schema.formatted(type).replace('\'', '"'));
  }
}
