package io.rowview.bench.pipeline;

import java.util.Locale;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.Trigger;

/**
 * The jobs of the pipeline, in their order. The views {@code json} and {@code csv} are its input.
 */
enum Step {
  JSON_INTO_BRONZE(
      "bronze", "create table bronze using parquet as select *, date(at) day from json"),
  CSV_INTO_ICEBERG(
      "items/data",
      "create table ice.items using iceberg as select * from csv where l_partkey % 50 != 0"),
  DEDUPLICATION_INTO_DELTA(
      "silver",
      """
      create table silver using delta as select * except (place) from (select *,
        row_number() over (partition by account, route order by at desc) place from bronze) where place = 1
      """),
  DELTA_MERGE(
      "silver",
      """
      merge into silver old using (select * from bronze where latency % 50 = 7) new on old.request = new.request
      when matched then update set cached = true when not matched then insert *
      """),
  ICEBERG_MERGE(
      "items/data",
      """
      merge into ice.items old using (select * from csv where l_partkey % 25 = 0) new
      on old.l_orderkey = new.l_orderkey and old.l_linenumber = new.l_linenumber
      when matched then update set l_tax = 0 when not matched then insert *
      """),
  PARTITIONED_STREAM("streamed", "") {
    @Override
    void run(SparkSession spark) throws TimeoutException, StreamingQueryException {
      spark
          .readStream()
          .schema(spark.table("bronze").schema())
          .option("maxFilesPerTrigger", 2)
          .parquet(TABLES + "/bronze")
          .writeStream()
          .partitionBy("part")
          .option("checkpointLocation", TABLES + "/checkpoint")
          .trigger(Trigger.AvailableNow())
          .start(folder())
          .awaitTermination();
    }
  },
  COMPACTION(
      "items/data",
      "call ice.system.rewrite_data_files(table => 'items', options => map('rewrite-all', 'true'))"),
  AGGREGATE_INTO_GOLD(
      "gold",
      """
      create table gold using parquet as
      select day, route, action, count(*) calls, max(latency) slowest from silver group by all order by all
      """);

  /** The folder of all tables, within the JVM's own. */
  static final String TABLES = "tables";

  private final String table;
  private final String statement;

  Step(String table, String statement) {
    this.table = table;
    this.statement = statement;
  }

  void run(SparkSession spark) throws TimeoutException, StreamingQueryException {
    spark.sql(statement);
  }

  /** Where its data files go. */
  String folder() {
    return TABLES + "/" + table;
  }

  String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
