package io.rowview.apps.iceberg;

import io.rowview.apps.compare.RepeatableBytes;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;

/** An Iceberg table in a Hadoop catalog. In statements, {@code TABLE} stands for it. */
public record IcebergTable(Spark spark, Path folder) {
  private static final String CATALOG = "spark.sql.catalog.ice";
  private static final Path WAREHOUSE = Spark.WORK.resolve("warehouse");
  private static final AtomicInteger TABLES = new AtomicInteger();

  static Spark session() {
    return withCatalog(new Spark())
        .set(
            "spark.sql.extensions",
            "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions");
  }

  public static Spark withCatalog(Spark spark) {
    return spark
        .set(CATALOG, "org.apache.iceberg.spark.SparkCatalog")
        .set(CATALOG + ".type", "hadoop")
        .set(CATALOG + ".warehouse", WAREHOUSE)
        .set(CATALOG + ".cache-enabled", false)
        // Row-level operations shuffle by the names of files, which are random.
        .set("spark.sql.shuffle.partitions", 1);
  }

  static String nameOf(String folder) {
    return "ice." + Path.of(folder).getFileName();
  }

  static Write statement(String sql) {
    return Write.by(sql, (spark, folder) -> spark.sql(sql.replace("TABLE", nameOf(folder))));
  }

  /** A statement whose files the encoder must write. */
  static Write encoded(String sql) {
    return statement(sql).uses("iceberg", "parquet");
  }

  public static Write fromBatches(String sql) {
    return encoded(sql).uses("views").fromBatches();
  }

  /** Stock runs the set-up. */
  static IcebergTable of(Spark spark, Write... setUp) throws Exception {
    IcebergTable table = new IcebergTable(spark, WAREHOUSE.resolve("t" + TABLES.incrementAndGet()));
    for (Write step : setUp) {
      table.runStock(step).assertSucceeded();
    }
    return table;
  }

  Outcome run(Write write) throws Exception {
    return spark.run(write, folder);
  }

  Outcome runStock(Write write) throws Exception {
    return spark.runStock(write, folder);
  }

  String name() {
    return nameOf(folder.toString());
  }

  Dataset<Row> read() {
    return spark.sql("select * from " + name());
  }

  long snapshots() {
    return spark.sql("select * from " + name() + ".snapshots").collectAsList().size();
  }

  /** The rows and files that each commit says it has added, changed and removed. */
  List<String> counts() {
    String summaries = "select explode(summary) from %s.snapshots".formatted(name());
    return spark
        .sql(
            "select concat(key, '=', value) from (%s) where key rlike 'records|data-files|deletes|rows' order by 1"
                .formatted(summaries))
        .as(Encoders.STRING())
        .collectAsList();
  }

  /** All that the manifests hold of each data file, with a digest of its bytes for its name. */
  List<String> records() throws IOException {
    List<String> records = new ArrayList<>();
    Dataset<Row> files =
        spark.sql("select * from " + name() + ".all_data_files").drop("readable_metrics");
    for (Row file : files.drop("first_row_id").collectAsList()) {
      String path = file.getAs("file_path");
      records.add(
          file.json()
              .replace(path, RepeatableBytes.CONTENT.digest(Path.of(path.replace("file:", "")))));
    }
    Collections.sort(records);
    return records;
  }

  List<File> filesOnDisk() {
    File data = folder.resolve("data").toFile();
    return data.exists()
        ? List.copyOf(FileUtils.listFiles(data, new String[] {"parquet"}, true))
        : List.of();
  }
}
