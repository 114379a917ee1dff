package io.rowview.apps.delta;

import static io.rowview.apps.delta.DeltaTable.statement;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.fork.Full;
import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.TextInput;
import io.rowview.apps.harness.Write;
import java.util.List;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Delta's ways to write, and the features of its tables. */
public final class DeltaApp {
  static final String COLUMNS =
      "id, k, tag, bool, i8, f32, f64, word, text, bytes, day, instant, d7, d38";
  static final String ROWS = "select " + COLUMNS + " from {FLAT}";
  private static final String FEW = "select id, k, tag, word, f64 from {FLAT}";
  private static final String MERGE =
      """
      merge into TABLE t using (select id * 3 id, k, tag, text word, f64 from {FLAT}) s on t.id = s.id
      when matched and s.k = 0 then delete when matched then update set * when not matched then insert *""";

  @RegisterExtension static final Spark spark = DeltaTable.session();

  @BeforeAll
  void writeInputs() {
    spark.prepare(Input.FLAT, Input.NESTED, Input.WIDE);
  }

  @Test
  void createsATableOfEveryType() throws Exception {
    assertThat(DeltaTable.of(spark).check(fromBatches("create table TABLE using delta as " + ROWS)))
        .anyMatch(
            record ->
                record.contains("\"minValues\":{\"id\":0,") && record.contains("\"f32\":\"NaN\""));
  }

  @Full
  @Test
  void takesTheColumnsOfALoadOfText() throws Exception {
    String query =
        "select *, year(day) y from " + TextInput.ordersIn(spark, "json") + " where k > 0";
    DeltaTable.of(spark)
        .check(fromBatches("create table TABLE using delta as " + query).uses("parse"));
  }

  @Full
  @Test
  void keepsTheUsersOrder() throws Exception {
    String query = "select id, k, word from {FLAT} sort by word desc, k";
    DeltaTable.of(spark)
        .check(fromBatches("create table TABLE using delta as " + query).uses("group"));
  }

  @Test
  void findsBoundsAsDeltaDoes() throws Exception {
    DeltaTable.of(spark)
        .check(
            write(
                    """
                    create table TABLE using delta as select if(id % 2 = 0, -0d, 0d) negative_first, float(if(id % 2 = 0, 0d, -0d)) positive_first,
                      double('NaN') only_nan, if(id = 0, double('NaN'), id) nan_first, concat(repeat('é', 31), if(id = 9, '😀', 'z'), id) long,
                      elt(int(1 + id % 4), 'a', 'a\\0', '\\uFFFD', '😀') bytewise, int(null) nothing, repeat('x', int(if(id = 5, 900000, 1))) large,
                      if(id % 3 = 0, null, struct(id, if(id % 5 = 0, null, struct(-id n)) sub)) rec from range(0, 9000, 1, 1)""")
                .set("spark.sql.files.maxRecordsPerFile", 4001));
  }

  @Test
  void appendsAFilteredAndComputedQueryToPartitions() throws Exception {
    String query =
        "select *, id / 7d ratio, array(id) one, struct(id a) rec, 'same' label from ("
            + ROWS
            + ") where id % 9 > 0";
    empty("partitioned by (tag, k)", query)
        .check(
            fromBatches("insert into TABLE " + query)
                .uses("group", "writers")
                .set(Spark.WRITERS, 3)
                .set("spark.sql.files.maxRecordsPerFile", 300));
  }

  @Full
  @Test
  void computesNestedValuesThatAllowFewerNullsThanTheTable() throws Exception {
    String query =
        """
        select id, k, word, split(word, '') letters, named_struct('a', 1, 'b', word, 'c', array(1, 2), 'd', array(id)) rec,
          map(nvl(tag, ''), named_struct('x', f64, 'y', nvl(id, 0))) entries from {FLAT}""";
    Write append = Write.of("append", query).format("delta").uses("delta", "views").fromBatches();
    DeltaTable.of(spark).check(append);
    DeltaTable.of(spark).check(append.partitionBy("k").uses("group").set(Spark.VERIFY, 1));
  }

  @Full
  @Test
  void appendsNestedValuesWithColumnMappingAndChosenStatistics() throws Exception {
    assertThat(
            empty(
                    "partitioned by (k) tblproperties ('delta.columnMapping.mode' = 'id', 'delta.dataSkippingStatsColumns' = 'rec.sub.s,id')",
                    "select * from {NESTED}")
                .check(
                    fromBatches("insert into TABLE select * from {NESTED}")
                        .uses("group")
                        .set(Spark.VERIFY, 1)))
        .anyMatch(record -> record.contains("\"maxValues\":{\"col-") && record.contains(":\"8\"}"));
  }

  @Full
  @Test
  void appendsMoreColumnsThanSparkGeneratesCodeFor() throws Exception {
    empty("partitioned by (k)", "select * from {WIDE}")
        .check(fromBatches("insert into TABLE select * from {WIDE}").uses("group"));
  }

  @Full
  @Test
  void overwritesAllAndSome() throws Exception {
    DeltaTable table = filled("partitioned by (k)");
    table.check(
        Write.of("overwrite", FEW + " where id > 99")
            .format("delta")
            .mode("overwrite")
            .uses("delta", "group")
            .fromBatches());
    table.check(
        Write.of("replace", FEW + " where k = 2")
            .format("delta")
            .mode("overwrite")
            .option("replaceWhere", "k = 2")
            .uses("delta", "parquet"));
  }

  @Full
  @Test
  void streams() throws Exception {
    empty("partitioned by (k)", FEW)
        .check(
            Write.by(
                    "stream",
                    (spark, folder) ->
                        spark
                            .session()
                            .readStream()
                            .schema(spark.sql(FEW).schema())
                            .parquet(Input.FLAT.path())
                            .writeStream()
                            .format("delta")
                            .trigger(Trigger.AvailableNow())
                            .start(folder)
                            .awaitTermination())
                .set("spark.sql.streaming.checkpointLocation", Spark.WORK.resolve("checkpoints"))
                .uses("delta", "parquet", "group"));
  }

  @Full
  @Test
  void optimizesWritesAndKeepsManyFilesOpen() throws Exception {
    DeltaTable table = empty("partitioned by (tag)", FEW);
    String insert = "insert into TABLE " + FEW;
    table.check(
        write(insert).uses("group").set("spark.databricks.delta.optimizeWrite.enabled", true));
    table.check(write(insert).uses("views").set("spark.sql.maxConcurrentOutputFileWriters", 2));
  }

  @Full
  @Test
  void compactsFromBatchesAndClusters() throws Exception {
    String more = "insert into TABLE " + FEW + " where id < 7000";
    DeltaTable.of(spark, "create table TABLE using delta as " + FEW, more)
        .check(fromBatches("optimize TABLE"));
    DeltaTable.of(spark, "create table TABLE using delta cluster by (word) as " + FEW, more)
        .check(write("optimize TABLE"));
  }

  @Full
  @Test
  void rewritesWithTheChangeFeed() throws Exception {
    DeltaTable table = filled("tblproperties ('delta.enableChangeDataFeed' = 'true')");
    for (String change :
        List.of(
            "update TABLE set word = 'new' where id % 50 = 0",
            "delete from TABLE where k = 1", MERGE)) {
      assertThat(table.check(write(change))).anyMatch(record -> record.startsWith("cdc"));
    }
  }

  @Full
  @Test
  void rewritesWithDeletionVectorsAndRowTracking() throws Exception {
    DeltaTable table =
        DeltaTable.of(
            spark,
            "create table TABLE using delta tblproperties ('delta.enableDeletionVectors' = 'true', 'delta.enableRowTracking' = 'true') as "
                + FEW,
            "delete from TABLE where id % 3 = 0");
    assertThat(table.check(write(MERGE)))
        .anyMatch(record -> record.contains("\"tightBounds\":true"));
    table.check(write("reorg table TABLE apply (purge)"));
  }

  @Full
  @Test
  void updatesAndDeletesFromTheScansColumns() throws Exception {
    String update = "update TABLE set word = 'new' where id % 3 > 0";
    DeltaTable plain = DeltaTable.of(spark, "create table TABLE using delta as " + ROWS);
    plain.check(fromBatches(update).uses("scan"));
    plain.check(fromBatches("delete from TABLE where id % 7 = 1").uses("scan"));

    DeltaTable marked =
        DeltaTable.of(
            spark,
            "create table TABLE using delta tblproperties ('delta.enableDeletionVectors' = 'true') as "
                + ROWS,
            "delete from TABLE where id % 7 = 1");
    marked.check(write(update).uses("scan", "views"));
  }

  /** UniForm's data files are those of this feature: with ids, and with their partition columns. */
  @Full
  @Test
  void writesFilesThatIcebergCanRead() throws Exception {
    empty(
            "partitioned by (k) tblproperties ('delta.enableIcebergCompatV2' = 'true', 'delta.columnMapping.mode' = 'name')",
            "select * from {NESTED}")
        .check(
            fromBatches("insert into TABLE select * from {NESTED}")
                .uses("group")
                .set(Spark.VERIFY, 1));
  }

  /** SQL has no words for such a column, and this class path may have any Delta. */
  @Full
  @Test
  void movesTheHighWaterMarkOfAnIdentityColumn() throws Exception {
    DeltaTable table = DeltaTable.of(spark);
    Class<?> tables = Class.forName("io.delta.tables.DeltaTable");
    Object column =
        MethodUtils.invokeStaticMethod(tables, "columnBuilder", spark.session(), "serial");
    MethodUtils.invokeMethod(
        MethodUtils.invokeMethod(column, "dataType", "bigint"),
        "generatedAlwaysAsIdentity",
        5L,
        -2L);
    Object builder = MethodUtils.invokeStaticMethod(tables, "create", spark.session());
    MethodUtils.invokeMethod(builder, "addColumn", MethodUtils.invokeMethod(column, "build"));
    MethodUtils.invokeMethod(builder, "addColumn", "word", "string");
    MethodUtils.invokeMethod(
        MethodUtils.invokeMethod(builder, "location", table.folder().toString()), "execute");

    assertThat(
            table.check(
                Write.of("identity", "select word from {FLAT}")
                    .format("delta")
                    .mode("append")
                    .uses("delta", "parquet")
                    .fromBatches()))
        .anyMatch(record -> record.contains("\"delta.identity.highWaterMark\":-17993"));
  }

  @Full
  @Test
  void leavesTheBoundsOfShreddedVariantsToDelta() throws Exception {
    spark.assumeAtLeast("4.1");
    String query =
        "select id, parse_json(concat('{\"n\":', id, '}')) doc from range(0, 5000, 1, 1)";
    assertThat(
            empty("tblproperties ('delta.enableVariantShredding' = 'true')", query)
                .check(
                    statement("variants", "insert into TABLE " + query)
                        .uses("delta")
                        .set(
                            "spark.databricks.delta.variantShredding.collectVariantDataSkippingStats",
                            true)
                        .set("spark.databricks.delta.variantShredding.parseFooterForStats", true)
                        .set("spark.sql.files.maxRecordsPerFile", 2000)))
        .anyMatch(record -> record.contains("\"minValues\":{\"id\":2000,\"doc\":"));
  }

  @Full
  @Test
  void followsEachSwitchAndSaysSo() throws Exception {
    DeltaTable table = empty("partitioned by (k)", FEW);
    String insert = "insert into TABLE " + FEW;
    table.check(
        statement("no delta", insert)
            .set(Spark.DISABLE, "delta")
            .uses("parquet")
            .declines("delta", "switched-off")
            .declines("group", "switched-off")
            .fromRows());
    table.check(
        statement("no encoder", insert)
            .set(Spark.DISABLE, "parquet")
            .uses("delta", "group")
            .avoids("parquet")
            .fromBatches());
    table.check(
        statement("delta alone", insert)
            .set(Spark.DISABLE, "parquet+views+group")
            .uses("delta")
            .fromRows());
    table.check(fromBatches(insert).set("spark.databricks.delta.stats.collect", false));
  }

  static Write write(String sql) {
    return statement(sql.substring(0, 6), sql).uses("delta", "parquet");
  }

  static Write fromBatches(String sql) {
    return write(sql).uses("views").fromBatches();
  }

  private static DeltaTable empty(String clauses, String query) throws Exception {
    String columns = spark.sql(query).schema().asNullable().toDDL();
    return DeltaTable.of(spark, "create table TABLE (" + columns + ") using delta " + clauses);
  }

  private static DeltaTable filled(String clauses) throws Exception {
    return DeltaTable.of(spark, "create table TABLE using delta " + clauses + " as " + FEW);
  }
}
