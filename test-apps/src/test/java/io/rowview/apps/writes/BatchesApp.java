package io.rowview.apps.writes;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.foreign.ArrowSource;
import io.rowview.apps.foreign.ChangingVector;
import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Which stages give up their column batches, and every kind of vector as a source. */
public final class BatchesApp {
  private static final String BATCH_SIZE = "spark.sql.parquet.columnarReaderBatchSize";
  private static final String OFF_HEAP = "spark.sql.columnVector.offheap.enabled";

  @RegisterExtension static final Spark spark = new Spark();

  @TestFactory
  Stream<DynamicTest> takesBatches() {
    Stream<Write> writes =
        Stream.of(
            Write.of("reordered and repeated", "select text, i64, id, i64 again from {FLAT}"),
            Write.of("constant vectors, and a dictionary per file", Input.LAKE),
            Write.of("off heap, in odd batches", Input.NESTED)
                .set(OFF_HEAP, true)
                .set(BATCH_SIZE, 333),
            Write.of("a huge batch", Input.LONG).set(BATCH_SIZE, 40_000),
            Write.of("a huge batch off heap, partitioned", Input.LONG)
                .set(BATCH_SIZE, 40_000)
                .set(OFF_HEAP, true)
                .partitionBy("k"),
            Write.of("flat types off heap", Input.FLAT).set(OFF_HEAP, true),
            Write.of("without the scan's partition columns", "select word from {LAKE}"),
            Write.of("code without a stage id", Input.LAKE)
                .set("spark.sql.codegen.useIdInClassName", false),
            Write.of("code that is broadcast", Input.LAKE)
                .since("4.0")
                .set("spark.sql.codegen.broadcastCleanedSourceThreshold", 0),
            Write.of("a V2 scan", Input.NESTED).set("spark.sql.sources.useV1SourceList", ""),
            Write.of("flat ORC vectors", Input.FLAT_ORC),
            Write.of("nested ORC vectors", Input.NESTED_ORC),
            Write.of("columns that the files lack", BatchesApp::withMissingColumns),
            Write.of("dictionaries that convert on read", BatchesApp::widened).since("4.0"),
            Write.of("flat Arrow vectors", spark -> ArrowSource.copyOf(spark.read(Input.FLAT))),
            Write.of("nested Arrow vectors", BatchesApp::nestedArrow).smallPages(),
            Write.of("Arrow vectors, partitioned", BatchesApp::nestedArrow)
                .partitionBy("k")
                .uses("group"),
            Write.of(
                "a third party's vectors",
                spark -> ArrowSource.copyOf(spark.read(Input.NESTED), ChangingVector::new)));
    return Parity.tests(spark, writes.map(write -> write.uses("views", "parquet").fromBatches()));
  }

  @TestFactory
  Stream<DynamicTest> encodesWhateverTheSource() {
    Stream<Write> writes =
        Stream.of(
            Write.of("a limit", "select id from {LAKE} limit 5000"),
            Write.by("CHAR padding", BatchesApp::insertIntoCharColumn),
            Write.of("no whole-stage code", Input.NESTED)
                .set("spark.sql.codegen.wholeStage", false));
    return Parity.tests(spark, writes.map(write -> write.uses("parquet")));
  }

  @Test
  void releasesBatchesAsStockDoes() throws Exception {
    Write write = Write.of("released", BatchesApp::nestedArrow).fromBatches();
    Outcome stock = Parity.runPrepared(spark, write);
    ArrowSource.takeReleases();
    spark.runStock(write);
    int stockReleases = ArrowSource.takeReleases();
    Parity.check(write, stock, spark.run(write));
    assertThat(ArrowSource.takeReleases()).isEqualTo(stockReleases);
  }

  static Dataset<Row> nestedArrow(Spark spark) {
    return ArrowSource.copyOf(spark.read(Input.NESTED));
  }

  private static Dataset<Row> withMissingColumns(Spark spark) {
    return readAs(spark, Input.NESTED, "id long, gone string, rec struct<n long, gone array<int>>");
  }

  private static Dataset<Row> widened(Spark spark) {
    return readAs(spark, Input.FLAT, "k long, f32 double, d7 decimal(20, 4), day timestamp_ntz");
  }

  private static Dataset<Row> readAs(Spark spark, Input input, String schema) {
    spark.prepare(input);
    return spark.session().read().schema(schema).parquet(input.path());
  }

  private static void insertIntoCharColumn(Spark spark, String folder) {
    spark.sql("drop table if exists padded");
    spark.sql("create table padded (word char(9)) using parquet location '" + folder + "'");
    spark.sql("insert into padded select word from {LAKE}");
  }
}
