package io.rowview.advice.spark.stage;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.advice.TestSpark;
import io.rowview.advice.spark.SparkGenerations;
import io.rowview.engine.plan.BatchSource;
import io.rowview.engine.plan.Stage;
import io.rowview.engine.read.ColumnMapping;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.jdk.javaapi.CollectionConverters;

/** The proof, on the stages that a real Spark generates. */
class ProvedStageTest {
  private static SparkSession spark;

  @BeforeAll
  static void writeTable(@TempDir Path folder) {
    spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.log.level", "ERROR")
            .config("spark.sql.adaptive.enabled", false)
            .config("spark.sql.warehouse.dir", folder.resolve("warehouse").toString())
            .getOrCreate();
    String table = folder.resolve("table").toString();
    spark
        .sql("select id, string(id) s, array(id) a from range(0, 10, 1, 1)")
        .write()
        .parquet(table);
    spark.read().parquet(table).createOrReplaceTempView("t");
  }

  @AfterAll
  static void stopSpark() {
    spark.stop();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      select * from t                         | batches [0, 1, 2]
      select a, id, id again from t           | batches [1, 0, 0]
      select * from t where id > 3            | rows
      select id + 1, s from t                 | rows
      select s, id from t sort by id          | sorted batches [1, 0]
      select * from t where id > 3 sort by s  | sorted rows
      select * from (select * from t sort by id) where rand(1) < 2 * id | rows
      """)
  void takesBatchesOnlyWhereNothingButColumnsPass(String query, String found) {
    Dataset<Row> rows = spark.sql(query);
    StructType schema = rows.schema();
    List<String> tasks =
        rows.queryExecution()
            .executedPlan()
            .execute()
            .toJavaRDD()
            .mapPartitions(
                wrapped ->
                    List.of(describe(CollectionConverters.asScala(wrapped), schema)).iterator())
            .collect();
    assertThat(tasks).containsExactly(found);
  }

  private static String describe(scala.collection.Iterator<InternalRow> rows, StructType schema) {
    Stage stage =
        ProvedStage.behind(SparkGenerations.of(TestSpark.INSTALLATION), rows).orElseThrow();
    return stage
        .topSort()
        .map(sort -> "sorted " + words(sort.takeBatches(schema)))
        .orElseGet(() -> words(stage.batches(schema)));
  }

  private static String words(Optional<BatchSource> batches) {
    return batches
        .map(
            source ->
                "batches "
                    + source.mapping().fields().stream().map(ColumnMapping.Origin::column).toList())
        .orElse("rows");
  }
}
