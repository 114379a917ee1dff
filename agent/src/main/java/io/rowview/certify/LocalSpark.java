package io.rowview.certify;

import io.rowview.catalog.CertifyCase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A Spark with one task slot, on loopback, that touches nothing outside the current folder. */
final class LocalSpark {
  private final SparkSession session;
  private int tables;

  LocalSpark(Map<String, String> settings) {
    SparkConf conf =
        new SparkConf()
            .setMaster("local[1]")
            .setAppName("rowview certify")
            .set("spark.ui.enabled", "false")
            .set("spark.driver.host", "127.0.0.1")
            .set("spark.log.level", "WARN")
            .set("spark.local.dir", Path.of("scratch").toAbsolutePath().toString())
            .set("spark.hadoop.fs.defaultFS", "file:///")
            .set("spark.sql.session.timeZone", "America/Los_Angeles")
            .set("spark.sql.artifact.isolation.enabled", "false");
    settings.forEach(conf::set);
    session = SparkSession.builder().sparkContext(new SparkContext(conf)).getOrCreate();
  }

  /** Stores a query's rows as Parquet, so that writes from this view get column batches. */
  void addInput(String view, String query) {
    String folder = Path.of("inputs", view).toAbsolutePath().toString();
    Dataset<Row> rows = session.sql(query);
    rows.write().parquet(folder);
    session.read().schema(rows.schema()).parquet(folder).createOrReplaceTempView(view);
  }

  /**
   * Whether this Spark has the types and functions of a write's query, and its format takes them.
   */
  boolean understands(CertifyCase write) {
    write.settings().forEach(session.conf()::set);
    try {
      String folder = Path.of("empty", write.name()).toAbsolutePath().toString();
      session
          .sql(write.query())
          .limit(0)
          .write()
          .format(write.format())
          .options(write.options())
          .save(folder);
      return true;
    } catch (Exception failure) {
      // An optional write of any other fault goes on to fail the comparison.
      return !(failure instanceof AnalysisException || failure instanceof ClassNotFoundException);
    } finally {
      write.settings().keySet().forEach(session.conf()::unset);
    }
  }

  WriteResult write(CertifyCase write, String arm, Map<String, String> armSettings)
      throws IOException {
    Path folder = Path.of(CertifyCase.CATALOG, write.name(), arm).toAbsolutePath();
    String table = String.format("%s.`%s`.`%s`", CertifyCase.CATALOG, write.name(), arm);
    Map<String, String> settings = new HashMap<>(write.settings());
    settings.putAll(armSettings);
    settings.forEach(session.conf()::set);
    try {
      write.viewStatement().ifPresent(session::sql);
      if (write.isStatement()) {
        write
            .tableDefinition()
            .ifPresent(definition -> session.sql(String.format(definition, table)));
        session.sql(String.format(write.query(), table));
      } else {
        save(write, folder.toString());
      }
    } catch (Exception | LinkageError failure) {
      return WriteResult.of(failure);
    } finally {
      settings.keySet().forEach(session.conf()::unset);
    }
    WriteResult files = WriteResult.of(folder);
    return write
        .records()
        .map(
            records ->
                files.recording(
                    records.folder(),
                    rowsOf(
                        String.format(
                            records.query(),
                            write.isStatement() ? table : folder.resolve(records.folder())))))
        .orElse(files);
  }

  private List<String> rowsOf(String query) {
    return session.sql(query).collectAsList().stream().map(Row::toString).sorted().toList();
  }

  private void save(CertifyCase write, String folder) {
    Dataset<Row> rows = session.sql(write.query());
    if (write.isFromCache() && !rows.storageLevel().isValid()) {
      rows.cache();
    }
    DataFrameWriter<Row> writer = rows.write().format(write.format()).options(write.options());
    if (write.tableDefinition().isPresent()) {
      session.sql(String.format(write.tableDefinition().get(), folder));
      writer = writer.mode("append");
    }
    if (write.partitionColumns().length > 0) {
      writer = writer.partitionBy(write.partitionColumns());
    }
    if (write.bucketColumn().isPresent()) {
      writer
          .bucketBy(CertifyCase.BUCKETS, write.bucketColumn().get(), new String[0])
          .option("path", folder)
          .saveAsTable("bucketed" + tables++);
    } else {
      writer.save(folder);
    }
  }
}
