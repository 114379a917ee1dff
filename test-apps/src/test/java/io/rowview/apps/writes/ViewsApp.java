package io.rowview.apps.writes;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.foreign.ArrowSource;
import io.rowview.apps.foreign.RowLogFormat;
import io.rowview.apps.foreign.RowLogTracker;
import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Row views for Spark's own writers, and stock's rows for everybody else. */
public final class ViewsApp {
  private static final String INTERPRETED = "spark.sql.codegen.factoryMode";

  @RegisterExtension
  static final Spark spark =
      new Spark()
          .set(Spark.DISABLE, "parquet+orc+csv+json+group")
          .set("spark.sql.variant.inferShreddingSchema", false);

  @TestFactory
  Stream<DynamicTest> feedsSparksWriters() {
    Stream<Write> writes =
        Stream.of(
            Write.of("flat types as Parquet", Input.FLAT),
            Write.of("flat types as ORC", Input.FLAT).format("orc"),
            Write.of("flat types as JSON", Input.FLAT).format("json"),
            Write.of("flat types as CSV", spark -> spark.read(Input.FLAT).drop("bytes"))
                .format("csv"),
            Write.of("nested types as Parquet", Input.NESTED),
            Write.of("nested types as ORC", Input.NESTED).format("orc"),
            Write.of("nested types as JSON", Input.NESTED).format("json"),
            Write.of("text", "select word from {LAKE}").format("text"),
            Write.of("nested types as XML", "select id, rec, ints from {NESTED}")
                .since("4.0")
                .format("xml")
                .option("rowTag", "row"),
            Write.of("nested keys as JSON", Input.PRINTED).format("json"),
            Write.of("nested attributes as XML", "select id, _attribute, tagged from {PRINTED}")
                .since("4.0")
                .format("xml")
                .option("rowTag", "row"),
            Write.of("constant vectors", Input.LAKE).option("maxRecordsPerFile", 7000),
            Write.of("ORC's vectors", Input.NESTED_ORC).format("json"),
            Write.of("Arrow vectors", BatchesApp::nestedArrow).smallPages(),
            Write.of("flat Arrow vectors", spark -> ArrowSource.copyOf(spark.read(Input.FLAT)))
                .format("orc"),
            Write.of("a user-defined type as Parquet", Input.POINTS),
            Write.of("a user-defined type as JSON", Input.POINTS).format("json"),
            Write.of("collations and variants as Parquet", Input.SPARK_4_TYPES).since("4.0"),
            Write.of("collations and variants as JSON", Input.SPARK_4_TYPES)
                .since("4.0")
                .format("json"));
    return Parity.tests(
        spark, writes.map(write -> write.uses("views").avoids("parquet", "orc").fromBatches()));
  }

  @TestFactory
  Stream<DynamicTest> prunesPartitionColumns() {
    return Parity.tests(
        spark,
        Write.of("after Spark's sort", Input.NESTED).partitionBy("k").uses("views"),
        Write.of("nested keys after grouping", Input.PRINTED)
            .format("json")
            .partitionBy("k")
            .set(Spark.DISABLE, "none")
            .uses("views", "group")
            .fromBatches(),
        Write.of("in buckets", Input.NESTED).format("json").bucketBy(3, "id").uses("views"),
        Write.of("after grouping", Input.NESTED)
            .partitionBy("k")
            .set(Spark.DISABLE, "parquet")
            .uses("views", "group"),
        Write.of("flat types, interpreted", Input.FLAT)
            .partitionBy("tag", "k")
            .set(Spark.DISABLE, "parquet")
            .set(INTERPRETED, "NO_CODEGEN")
            .uses("group"),
        Write.of("a user-defined type, interpreted", Input.POINTS)
            .format("orc")
            .partitionBy("k")
            .set(INTERPRETED, "NO_CODEGEN")
            .uses("views"),
        Write.of("variants, interpreted", Input.SPARK_4_TYPES)
            .since("4.0")
            .partitionBy("k")
            .set(INTERPRETED, "NO_CODEGEN")
            .uses("views"));
  }

  @TestFactory
  Stream<DynamicTest> givesOthersStocksRows() {
    String unknown = RowLogFormat.class.getName();
    Write.Action tracked =
        (spark, folder) -> RowLogTracker.write(spark.read(Input.NESTED), folder, 4000);
    return Parity.tests(
        spark,
        Write.of("an unknown format", Input.NESTED)
            .format(unknown)
            .declines("views", "unknown-consumer"),
        Write.of("an unknown format, with every patch", Input.NESTED)
            .format(unknown)
            .partitionBy("k")
            .set(Spark.DISABLE, "none")
            .set(Spark.WRITERS, 4)
            .uses("group")
            .declines("writers", "unknown-consumer"),
        Write.by("an unknown tracker", tracked).declines("views", "unknown-tracker"),
        Write.by("an unknown tracker, with every patch", tracked)
            .set(Spark.DISABLE, "none")
            .set(Spark.WRITERS, 4)
            .uses("parquet")
            .declines("writers", "unknown-tracker"),
        Write.of("tiny batches", Input.LAKE)
            .set("spark.sql.parquet.columnarReaderBatchSize", 7)
            .declines("views", "view-slower"));
  }

  @TestFactory
  Stream<DynamicTest> prunesRowsForSparksConcurrentWriter() {
    Stream<Write> writes =
        Stream.of(
            Write.of("concurrent Parquet", Input.NESTED)
                .set("spark.sql.maxConcurrentOutputFileWriters", 8),
            Write.of("concurrent Parquet with the encoder", Input.NESTED)
                .set(Spark.DISABLE, "none")
                .set("spark.sql.maxConcurrentOutputFileWriters", 4)
                .uses("parquet"),
            Write.of("concurrent ORC with the encoder", Input.NESTED)
                .format("orc")
                .set(Spark.DISABLE, "none")
                .set("spark.sql.maxConcurrentOutputFileWriters", 8)
                .uses("orc"),
            Write.of("concurrent JSON that falls back to a sort", Input.PRINTED)
                .format("json")
                .option("maxRecordsPerFile", 700)
                .set("spark.sql.maxConcurrentOutputFileWriters", 2));
    return Parity.tests(
        spark,
        writes.map(
            write ->
                write
                    .partitionBy("k")
                    .uses("views")
                    .fromRows()
                    .expect(
                        line ->
                            assertThat(line.declined().get("views"))
                                .startsWith("concurrent-writers"))));
  }
}
