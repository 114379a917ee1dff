package io.rowview.apps.harness;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.compare.ReportLine;
import io.rowview.apps.faults.Fault;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** A write, and what the report must say of each of its tasks that had rows. */
public final class Write {
  /** Writes into a folder. */
  public interface Action {
    void writeTo(Spark spark, String folder) throws Exception;
  }

  private static final String BUCKETED_TABLE = "bucketed";

  final String name;
  final Map<String, String> settings = new HashMap<>();
  final List<Consumer<ReportLine>> expectations = new ArrayList<>();
  Action action = this::save;
  String oldestSpark = "0";
  String expectedError;

  /** The rows that each patch leaves to Spark's code, in all tasks together. */
  final Map<String, Long> fallbacks = new HashMap<>();

  private final List<Consumer<DataFrameWriter<Row>>> steps = new ArrayList<>();
  private final Map<String, String> options = new HashMap<>();
  private Function<Spark, Dataset<Row>> data;
  private boolean bucketed;

  private Write(String name) {
    this.name = name;
  }

  public static Write of(String name, Input input) {
    return of(name, spark -> spark.read(input));
  }

  /** In the query, {@code {FLAT}} stands for that {@link Input}. */
  public static Write of(String name, String query) {
    return of(name, spark -> spark.sql(query));
  }

  public static Write of(String name, Function<Spark, Dataset<Row>> data) {
    Write write = new Write(name);
    write.data = data;
    return write;
  }

  public static Write by(String name, Action action) {
    Write write = new Write(name);
    write.action = action;
    return write;
  }

  public String name() {
    return name;
  }

  public Write format(String format) {
    return step(writer -> writer.format(format));
  }

  public Write option(String key, Object value) {
    options.put(key, value.toString());
    return step(writer -> writer.option(key, value.toString()));
  }

  public boolean hasOption(String key, String value) {
    return value.equals(options.get(key));
  }

  /** Many pages, row groups and dictionary fallbacks from few rows. */
  public Write smallPages() {
    return option("parquet.page.size", 1500)
        .option("parquet.dictionary.page.size", 3000)
        .option("parquet.block.size", 90_000);
  }

  public Write mode(String mode) {
    return step(writer -> writer.mode(mode));
  }

  /** Reaches the folder through the file system of this scheme. */
  public Write scheme(String scheme) {
    action = (spark, folder) -> save(spark, scheme + "://" + folder);
    return this;
  }

  public Write partitionBy(String... columns) {
    return step(writer -> writer.partitionBy(columns));
  }

  public Write bucketBy(int buckets, String column, String... more) {
    bucketed = true;
    return step(writer -> writer.bucketBy(buckets, column, more));
  }

  public Write sortBy(String column) {
    return step(writer -> writer.sortBy(column));
  }

  /** A session setting, for this write alone. */
  public Write set(String key, Object value) {
    settings.put(key, value.toString());
    return this;
  }

  public Write planting(Fault fault) {
    return set(Fault.SETTING, fault.encode());
  }

  public Write since(String sparkVersion) {
    oldestSpark = sparkVersion;
    return this;
  }

  /** Stock fails, with this text somewhere in the chain of causes. */
  public Write failsWith(String text) {
    expectedError = text;
    return this;
  }

  public Write uses(String... patches) {
    return expect(line -> assertThat(line.patches()).as("%s", line).contains(patches));
  }

  public Write avoids(String... patches) {
    return expect(line -> assertThat(line.patches()).as("%s", line).doesNotContain(patches));
  }

  /** The patch did no work, and the report gives this code as the reason. */
  public Write declines(String patch, String code) {
    return avoids(patch)
        .expect(line -> assertThat(line.declined().get(patch)).as("%s", line).startsWith(code));
  }

  /** The patch leaves this many rows to Spark's code. Without this, it must leave none. */
  public Write fallsBack(String patch, long rows) {
    if (rows > 0) {
      fallbacks.put(patch, rows);
    }
    return this;
  }

  public Write fromBatches() {
    return expect(line -> assertThat(line.text("source")).as("%s", line).isEqualTo("batches"));
  }

  public Write fromRows() {
    return expect(line -> assertThat(line.text("source")).as("%s", line).isEqualTo("rows"));
  }

  public Write expect(Consumer<ReportLine> expectation) {
    expectations.add(expectation);
    return this;
  }

  private Write step(Consumer<DataFrameWriter<Row>> step) {
    steps.add(step);
    return this;
  }

  private void save(Spark spark, String folder) {
    DataFrameWriter<Row> writer = data.apply(spark).write();
    steps.forEach(step -> step.accept(writer));
    if (bucketed) {
      spark.sql("drop table if exists " + BUCKETED_TABLE);
      writer.option("path", folder).saveAsTable(BUCKETED_TABLE);
    } else {
      writer.save(folder);
    }
  }
}
