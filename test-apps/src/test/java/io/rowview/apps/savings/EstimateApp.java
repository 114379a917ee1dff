package io.rowview.apps.savings;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.jar.JarRun;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code estimate} on the event log that this stock Spark writes. */
public final class EstimateApp {
  private static final Path LOGS = Spark.WORK.resolve("tmp");

  @RegisterExtension
  static final Spark spark =
      new Spark()
          .set("spark.eventLog.enabled", true)
          .set("spark.eventLog.dir", LOGS)
          .set("spark.eventLog.compress", false)
          .set("spark.eventLog.rolling.enabled", false)
          .set(
              "spark.sql.extensions",
              "io.delta.sql.DeltaSparkSessionExtension,org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions")
          .set("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
          .set("spark.databricks.delta.snapshotPartitions", 1)
          .set("spark.sql.catalog.ice", "org.apache.iceberg.spark.SparkCatalog")
          .set("spark.sql.catalog.ice.type", "hadoop")
          .set("spark.sql.catalog.ice.warehouse", Spark.WORK.resolve("ice"));

  private Path log;
  private JsonNode estimate;

  @BeforeAll
  void write() throws Exception {
    SparkSession session = spark.session();
    // Fewer rows would save less than the millisecond that an estimate is rounded to.
    session.sql("select id, id % 3 k, array(id) list from range(50000)").write().parquet("plain");
    Dataset<Row> rows = session.read().parquet("plain");
    rows.createOrReplaceTempView("plain");
    rows.repartition(2).write().partitionBy("k").option("a", "b").orc("shuffled");
    rows.write().bucketBy(2, "id").sortBy("k").format("json").saveAsTable("bucketed");
    rows.selectExpr("sha2(string(id), 256)").write().option("encoding", "utf-8").csv("hashed");
    rows.select("k").write().option("header", true).option("encoding", "UTF-16").csv("wide");
    rows.selectExpr("string(id)").write().text("lines");
    rows.toJSON().rdd().saveAsTextFile("rdd");
    rows.write().format("delta").save(Spark.WORK.resolve("saved").toString());
    session.sql("create table lake using delta as select * from plain");
    session.sql("insert into lake select * from plain");
    session.sql("update lake set k = 9");
    session.sql("create table ice.berg using iceberg as select * from plain");
    session.sql("insert into ice.berg select * from plain");
    session.sql(
        "create table ice.mor using iceberg tblproperties ('write.merge.mode' = 'merge-on-read') as select * from plain where id < 9");
    session.sql(
        "merge into ice.mor old using plain new on old.id = new.id when matched then update set * when not matched then insert *");
    session.sql(
        "create table placed using delta location '%s' as select * from plain"
            .formatted(Spark.WORK.resolve("elsewhere")));
    session.sql("insert into placed select * from plain");
    rows.write().format("delta").saveAsTable("named");
    rows.write().format("delta").mode("append").saveAsTable("named");
    rows.write()
        .mode("overwrite")
        .option("partitionOverwriteMode", "dynamic")
        .partitionBy("k")
        .parquet("dynamic");
    session.conf().set("spark.sql.streaming.checkpointLocation", "checkpoints");
    session
        .readStream()
        .schema(rows.schema())
        .parquet("plain")
        .writeStream()
        .queryName("feed")
        .trigger(Trigger.AvailableNow())
        .start("streamed")
        .awaitTermination();
    session
        .readStream()
        .schema(rows.schema())
        .parquet("plain")
        .writeStream()
        .format("delta")
        .trigger(Trigger.AvailableNow())
        .toTable("lake")
        .awaitTermination();
    session
        .readStream()
        .schema(rows.schema())
        .parquet("plain")
        .writeStream()
        .format("iceberg")
        .trigger(Trigger.AvailableNow())
        .toTable("ice.berg")
        .awaitTermination();
    log = LOGS.resolve(session.sparkContext().applicationId());
    session.stop();
    estimate = JarRun.commandLine(Spark.WORK, "estimate", "--json", log.toString()).json();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "plain, 50000",
    "shuffled, 50000",
    "spark-warehouse/bucketed, 50000",
    "hashed, 50000",
    "saved, 50000",
    "spark-warehouse/lake, 250000",
    "spark-warehouse/named, 100000",
    "elsewhere, 100000",
    "dynamic, 50000",
    "streamed, 50000",
    "ice.berg, 150000",
    // A merge-on-read counts the rows that its last stage has read.
    "ice.mor, 50018"
  })
  void findsASavingUnderTheNameThatAReportGives(String name, long rows) {
    List<JsonNode> tables =
        tables(name.startsWith("ice.") ? name : "file:" + Spark.WORK.resolve(name));

    assertThat(tables.stream().mapToLong(table -> table.get("rows").asLong()).sum())
        .as("%s", estimate.get("tables"))
        .isEqualTo(rows);
    for (JsonNode table : tables) {
      assertThat(table.get("stockCpuMillis")).as("%s", table).isEmpty();
      assertThat(table.get("estimatedSavingMillis").asDouble())
          .as("%s", table)
          .isPositive()
          .isBetween(
              table.get("leastSavingMillis").asDouble(), table.get("mostSavingMillis").asDouble())
          .isLessThan(table.get("writeCpuMillis").asDouble());
    }
  }

  @Test
  void saysWhatStaysStockAndWhatItCannotKnow() {
    assertThat(tables("/lines").get(0).get("stockCpuMillis").has("other-format")).isTrue();
    assertThat(tables("/wide").get(0).get("stockCpuMillis").has("unsupported-setting")).isTrue();
    assertThat(List.of(tables("/lines").get(0), tables("/wide").get(0)))
        .allMatch(table -> table.get("mostSavingMillis").asDouble() == 0);
    assertThat(estimate.get("stockCpuMillis").has("no-plan")).isTrue();
    assertThat(tables("/hashed").get(0).get("otherWork").toString()).contains("sha2");
    assertThat(tables("/bucketed").get(0).get("otherWork")).isEmpty();
    assertThat(estimate.get("malformedLines").asLong()).isZero();
  }

  @Test
  void readsAGigabyteInASmallHeap() throws Exception {
    List<String> lines = Files.readAllLines(log);
    Path queries = Spark.WORK.resolve("queries");
    Files.write(
        queries, lines.stream().filter(line -> !line.contains("ListenerLogStart")).toList());
    long copies = (1L << 30) / Files.size(queries) + 1;
    Path large = Spark.WORK.resolve("large");
    try {
      try (OutputStream out = Files.newOutputStream(large)) {
        for (long copy = 0; copy < copies; copy++) {
          Files.copy(queries, out);
        }
      }
      JsonNode all = JarRun.inHeap("256m", Spark.WORK, "estimate", "--json", "large").json();

      assertThat(all.get("rows").asLong()).isEqualTo(copies * estimate.get("rows").asLong());
    } finally {
      Files.delete(large);
    }
  }

  private List<JsonNode> tables(String end) {
    List<JsonNode> tables = new ArrayList<>();
    estimate.get("tables").forEach(tables::add);
    return tables.stream().filter(table -> table.get("table").asText().endsWith(end)).toList();
  }
}
