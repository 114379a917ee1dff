package io.rowview.apps.delta;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.rowview.apps.compare.RepeatableBytes;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** A Delta table in a folder. In statements, {@code TABLE} stands for it. */
public record DeltaTable(Spark spark, Path folder) {
  private static final ObjectMapper JSON = new ObjectMapper();

  public static Spark session() {
    return new Spark()
        .set("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
        .set("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
        .set("spark.databricks.delta.snapshotPartitions", 1)
        .set("spark.databricks.delta.writeChecksumFile.enabled", false);
  }

  public static Write statement(String name, String sql) {
    return Write.by(
        name, (spark, folder) -> spark.sql(sql.replace("TABLE", "delta.`" + folder + "`")));
  }

  /** Stock runs the statements. */
  public static DeltaTable of(Spark spark, String... statements) throws Exception {
    Path folder = Files.createDirectories(spark.newFolder("table"));
    for (String sql : statements) {
      spark.runStock(statement("set-up", sql), folder).assertSucceeded();
    }
    return new DeltaTable(spark, folder);
  }

  /**
   * Writes that are compared start from copies of one table, since some features draw random names.
   */
  DeltaTable copy() throws IOException {
    Path copy = spark.newFolder("copy");
    FileUtils.copyDirectory(folder.toFile(), copy.toFile());
    return new DeltaTable(spark, copy);
  }

  Outcome run(Write write) throws Exception {
    return spark.run(write, folder);
  }

  Dataset<Row> read() {
    return spark.session().read().format("delta").load(folder.toString());
  }

  /**
   * The write gives stock's files and stock's log, by the path that it expects. Returns what its
   * commits record.
   */
  public List<String> check(Write write) throws Exception {
    DeltaTable stock = copy();
    DeltaTable patched = copy();
    spark.runStock(write, stock.folder).assertSucceeded();
    patched.run(write).assertSucceeded().assertTookPathOf(write);

    List<String> records = patched.recordsSince(commits());
    assertThat(records)
        .anyMatch(record -> record.startsWith("add"))
        .isEqualTo(stock.recordsSince(commits()));
    return records;
  }

  /** The write fails as stock's does, and commits nothing. */
  void checkFailure(Write write, String text) throws Exception {
    DeltaTable stockTable = copy();
    DeltaTable patchedTable = copy();
    Outcome stock = spark.runStock(write, stockTable.folder).assertFailedWith(text);
    Outcome patched = patchedTable.run(write).assertFailedWith(text).assertTookPathOf(write);

    assertThat(patched.errorClasses()).isEqualTo(stock.errorClasses());
    assertThat(ExceptionUtils.getRootCause(patched.error()))
        .hasMessage(ExceptionUtils.getRootCause(stock.error()).getMessage());
    assertThat(patchedTable.commits()).isEqualTo(commits());
    if (ExceptionUtils.getRootCause(stock.error()).getClass().getName().contains(".delta.")) {
      assertThat(patchedTable.dataFiles())
          .as("what the failed task has left")
          .isEqualTo(stockTable.dataFiles());
    }
  }

  private List<String> dataFiles() throws IOException {
    List<String> digests = new ArrayList<>();
    for (File file : FileUtils.listFiles(folder.toFile(), new String[] {"parquet"}, true)) {
      digests.add(RepeatableBytes.CONTENT.digest(file.toPath()));
    }
    return digests.stream().sorted().toList();
  }

  int commits() {
    int commits = 0;
    while (Files.exists(commit(commits))) {
      commits++;
    }
    return commits;
  }

  /**
   * Each file's partition, statistics and bytes, the counts of each commit, and any new schema.
   * Names and times are left out.
   */
  List<String> recordsSince(int firstCommit) throws IOException {
    List<String> records = new ArrayList<>();
    for (int version = firstCommit; version < commits(); version++) {
      for (String line : Files.readAllLines(commit(version))) {
        JsonNode action = JSON.readTree(line);
        String kind = action.fieldNames().next();
        JsonNode body = action.get(kind);
        switch (kind) {
          case "add", "cdc" ->
              records.add(
                  "%s %d %s %s %s %s"
                      .formatted(
                          kind,
                          version,
                          body.required("partitionValues"),
                          body.required("size"),
                          body.path("stats").asText(),
                          RepeatableBytes.CONTENT.digest(
                              folder.resolve(
                                  URI.create(body.required("path").asText()).getPath()))));
          case "metaData" -> records.add("schema " + body.required("schemaString").asText());
          case "commitInfo" ->
              body.path("operationMetrics")
                  .fields()
                  .forEachRemaining(
                      metric -> {
                        if (metric.getKey().startsWith("num")) {
                          records.add("count " + metric);
                        }
                      });
          default -> {}
        }
      }
    }
    Collections.sort(records);
    return records;
  }

  private Path commit(int version) {
    return folder.resolve("_delta_log/%020d.json".formatted(version));
  }
}
