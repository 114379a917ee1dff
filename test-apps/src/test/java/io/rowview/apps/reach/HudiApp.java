package io.rowview.apps.reach;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.List;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Hudi has writers of its own, and meets the patches that serve any query. Its files hold times and
 * random names, so the tables are compared by their rows.
 */
public final class HudiApp {
  private static final String TEXT = Spark.WORK.resolve("orders").toString();

  @RegisterExtension
  static final Spark spark =
      new Spark()
          .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
          .set("spark.sql.extensions", "org.apache.spark.sql.hudi.HoodieSparkSessionExtension")
          .set("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.hudi.catalog.HoodieCatalog")
          .set("spark.sql.autoBroadcastJoinThreshold", -1);

  private int tables;

  @BeforeAll
  void writeText() {
    spark
        .read(Input.FLAT)
        .select("id", "i32", "f64", "word", "text", "day", "d7", "k")
        .write()
        .json(TEXT);
    spark
        .session()
        .read()
        .schema(
            "id long, i32 int, f64 double, word string, text string, day date, d7 decimal(7, 2), k int")
        .json(TEXT)
        .createOrReplaceTempView("orders");
  }

  @ParameterizedTest
  @CsvSource({"cow, bulk_insert", "cow, upsert", "mor, upsert"})
  void aLoadAndAMergeGiveStocksRows(String type, String operation) throws Exception {
    Write write =
        Write.by(
                type + " " + operation,
                (unused, folder) -> {
                  String table = "hudi" + ++tables;
                  spark.sql(
                      """
                      create table %s using hudi partitioned by (k) location '%s'
                      tblproperties (type = '%s', primaryKey = 'id', preCombineField = 'id', hoodie.embed.timeline.server = false)
                      as select * from orders where id < 0"""
                          .formatted(table, folder, type));
                  spark.sql(
                      "insert into %s select /*+ repartition(3, k) */ * from orders where id %% 4 > 0"
                          .formatted(table));
                  spark.sql(
                      """
                      merge into %s t using (select /*+ repartition(2) */ * from orders where id %% 3 = 0) s on t.id = s.id
                      when matched then update set t.id = s.id, t.word = s.text when not matched then insert *"""
                          .formatted(table));
                })
            .set("hoodie.spark.sql.insert.into.operation", operation);

    List<Row> stock = rowsOf(spark.runStock(write).assertSucceeded());
    Outcome patched = spark.run(write).assertSucceeded();

    assertThat(patched.report()).flatMap(line -> line.patches()).contains("parse", "shuffle");
    assertThat(rowsOf(patched)).hasSize(7500).isEqualTo(stock);
  }

  private static List<Row> rowsOf(Outcome table) {
    return spark
        .session()
        .read()
        .format("hudi")
        .load(table.folder().toString())
        .drop("_hoodie_commit_time", "_hoodie_commit_seqno", "_hoodie_file_name")
        .sort("id")
        .collectAsList();
  }
}
