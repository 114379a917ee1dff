package io.rowview.apps.reach;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.compare.ReportLine;
import io.rowview.apps.foreign.ArrowSource;
import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.spark.sql.RuntimeConfig;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A Spark in which one method of each feature differs, and no code that a patch needs. */
public final class LostFeaturesApp {

  private static final int FEATURES = 11;
  private static final String WITHOUT_CODEGEN = "spark.sql.codegen.wholeStage";

  @RegisterExtension
  static final Spark spark =
      new Spark()
          .set(
              "spark.sql.extensions",
              "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions");

  @Test
  void aFlatWriteLosesNothing() throws Exception {
    Parity.check(
        spark,
        Write.of("flat", "select id, k, word, d7 from {FLAT}")
            .partitionBy("k")
            .uses("scan", "views", "group", "parquet")
            .fromBatches()
            .expect(
                line ->
                    assertThat(line.declined().values())
                        .noneMatch(why -> why.startsWith("unknown-build"))));
  }

  @Test
  void theStartUpLineNamesEachFeature() throws Exception {
    assertThat(Spark.log())
        .filteredOn(line -> line.contains("; on: views"))
        .singleElement()
        .satisfies(line -> assertThat(line.split("; without ", -1)).hasSize(1 + FEATURES))
        .asString()
        .contains("without nested-columns (ColumnarRow.getInt differs from Spark")
        .doesNotContain("refused");
  }

  @TestFactory
  Stream<DynamicTest> leavesEachFeatureToSpark() {
    return Parity.tests(
        spark,
        Write.of("nested", "select id, rec from {NESTED}")
            .uses("views", "parquet")
            .expect(without("views", "ColumnarRow.getInt")),
        Write.of("binary", "select bytes, d38 from {FLAT}")
            .uses("views", "parquet")
            .expect(without("views", "OnHeapColumnVector.getBytes")),
        Write.of("Arrow", unused -> ArrowSource.copyOf(spark.read(Input.SMALL)))
            .uses("views", "parquet")
            .expect(without("views", "ArrowColumnVector.getLong")),
        Write.of("ORC as rows", "select id, word from {FLAT_ORC}")
            .set(WITHOUT_CODEGEN, false)
            .fromRows()
            .uses("parquet")
            .declines(
                "views",
                "unknown-build: OrcColumnarBatchReader.initBatch, Decimal.changePrecision differ"),
        Write.of("V2 scan as rows", unused -> spark.session().read().parquet(Input.SMALL.path()))
            .set(WITHOUT_CODEGEN, false)
            .set("spark.sql.sources.useV1SourceList", "")
            .fromRows()
            .uses("parquet")
            .declines("views", lost("DataSourceRDD.compute")),
        Write.of("XML", Input.SMALL)
            .format("xml")
            .option("rowTag", "row")
            .avoids("views")
            .declines("views", lost("StaxXmlGenerator.write")),
        Write.of("decimal keys", "select id, d7 from {FLAT} sort by d7")
            .uses("parquet")
            .declines("group", lost("Decimal.changePrecision")),
        Write.of("string partitions", "select id, tag from {FLAT}")
            .partitionBy("tag")
            .uses("group", "parquet")
            .expect(without("group", "Empty2Null.doGenCode")));
  }

  @Test
  void leavesAV2WriteToSpark() throws Exception {
    spark.prepare(Input.SMALL);
    Write write =
        Write.by(
                "Iceberg",
                (unused, folder) -> createIcebergTable("ice", folder, "select * from {SMALL}"))
            .avoids("views", "parquet")
            .declines("parquet", lost("WritingSparkTask.run"));

    spark.run(write).assertSucceeded().assertTookPathOf(write);
    assertThat(spark.sql("select * from ice.t").collectAsList())
        .isEqualTo(spark.read(Input.SMALL).collectAsList());
  }

  @Test
  void leavesOnlyAFileWithDecimalsToIcebergsReaders() throws Exception {
    spark.prepare(Input.FLAT);
    createIcebergTable("old", Spark.WORK.resolve("old").toString(), "select id, d7 from {FLAT}");

    Parity.check(spark, Write.of("numbers", "select id from old.t").uses("scan"));
    Parity.check(
        spark,
        Write.of("decimals", "select * from old.t")
            .declines("scan", lost("Decimal.changePrecision")));
  }

  private static void createIcebergTable(String catalog, String folder, String query) {
    RuntimeConfig settings = spark.session().conf();
    String key = "spark.sql.catalog." + catalog;
    settings.set(key, "org.apache.iceberg.spark.SparkCatalog");
    settings.set(key + ".type", "hadoop");
    settings.set(key + ".warehouse", folder);
    spark.sql("create table " + catalog + ".t using iceberg as " + query);
  }

  /** The patch runs, and still gives a reason. */
  private static Consumer<ReportLine> without(String patch, String method) {
    return line -> assertThat(line.declined().get(patch)).as("%s", line).startsWith(lost(method));
  }

  private static String lost(String method) {
    return "unknown-build: " + method + " differs";
  }
}
