package io.rowview.apps.reach;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Structured Streaming's writes of files. */
public final class StreamsApp {
  @RegisterExtension
  static final Spark spark =
      new Spark()
          .set(
              "spark.sql.streaming.checkpointLocation",
              Spark.WORK.resolve("checkpoints").toString());

  @BeforeAll
  void writeInputs() {
    Stream.of(Input.FLAT, Input.NESTED, Input.WIDE).forEach(spark::prepare);
  }

  @ParameterizedTest(name = "{0} as {1} by {2}")
  @CsvSource({
    "NESTED, parquet, , 0",
    "NESTED, orc, k, 0",
    "FLAT, parquet, tag, 1",
    "WIDE, parquet, k, 0"
  })
  void writesAFileSinkFromBatches(Input input, String format, String key, int verified)
      throws Exception {
    Write write =
        Write.by(
                "stream",
                (spark, folder) ->
                    streamOf(spark, input)
                        .writeStream()
                        .format(format)
                        .partitionBy(key == null ? new String[0] : new String[] {key})
                        .trigger(Trigger.AvailableNow())
                        .start(folder)
                        .awaitTermination())
            .set(Spark.WRITERS, verified == 0 ? 3 : 1)
            .set(Spark.VERIFY, verified)
            .uses(
                key == null
                    ? new String[] {format, "views"}
                    : new String[] {format, "views", "group"})
            .fromBatches()
            .expect(line -> assertThat(line.number("bytes")).isPositive());
    Outcome stock = spark.runStock(write).assertSucceeded();
    Outcome patched = spark.run(write).assertSucceeded().assertTookPathOf(write);
    assertThat(patched.visibleFiles()).isNotEmpty().isEqualTo(stock.visibleFiles());
    assertThat(spark.session().read().format(format).load(patched.folder().toString()).count())
        .as("rows that the sink's log lists")
        .isEqualTo(spark.read(input).count());
  }

  @TestFactory
  Stream<DynamicTest> takesTheColumnsOfAMicroBatch() {
    Stream<Write> writes =
        Stream.of(
            forEach("a copy", Input.NESTED, rows -> rows, Dataset::write),
            forEach("a verified copy", Input.FLAT, rows -> rows, Dataset::write)
                .set(Spark.VERIFY, 1),
            forEach(
                "a filtered stream",
                Input.FLAT,
                rows -> rows.where("k > 0").selectExpr("*", "id + 1 next"),
                Dataset::write),
            forEach(
                    "partitioned",
                    Input.FLAT,
                    rows -> rows,
                    batch -> batch.write().partitionBy("tag"))
                .uses("group"),
            forEach(
                    "some columns, partitioned and verified",
                    Input.FLAT,
                    rows -> rows,
                    batch -> batch.select("word", "tag", "id").write().partitionBy("tag"))
                .set(Spark.VERIFY, 1)
                .uses("group"),
            forEach(
                    "sorted",
                    Input.NESTED,
                    rows -> rows,
                    batch -> batch.sortWithinPartitions("rec.n").write())
                .uses("group"));
    return Parity.tests(spark, writes.map(write -> write.uses("views").fromBatches()));
  }

  @TestFactory
  Stream<DynamicTest> takesTheRowsOfAMicroBatchThatIsChanged() {
    Stream<Write> writes =
        Stream.of(
            forEach(
                "the first columns",
                Input.FLAT,
                rows -> rows,
                batch -> batch.select("id", "k").write()),
            forEach(
                "columns that change places",
                Input.FLAT,
                rows -> rows.select("id", "i64"),
                batch -> batch.select("i64", "id").write()),
            forEach("a filter", Input.FLAT, rows -> rows, batch -> batch.where("k > 0").write()),
            forEach(
                "a constant",
                Input.FLAT,
                rows -> rows.select("id", "k"),
                batch -> batch.selectExpr("id", "7 k").write()),
            forEach("no rows", Input.FLAT, rows -> rows.where("id % 2 = 7"), Dataset::write));
    return Parity.tests(spark, writes.map(Write::fromRows));
  }

  @TestFactory
  Stream<DynamicTest> failsAsStockDoes() {
    UnaryOperator<Dataset<Row>> failing =
        rows -> rows.selectExpr("k", "word", "if(id = 8000, raise_error('stop here'), id) id");
    Stream<Write> writes =
        Stream.of(
            forEach("a stream that fails", Input.FLAT, failing, Dataset::write),
            forEach(
                "one that fails beneath a sort",
                Input.FLAT,
                failing,
                batch -> batch.write().partitionBy("k")));
    return Parity.tests(spark, writes.map(write -> write.failsWith("stop here")));
  }

  private static Write forEach(
      String name,
      Input input,
      UnaryOperator<Dataset<Row>> query,
      Function<Dataset<Row>, DataFrameWriter<Row>> writer) {
    return Write.by(
        name,
        (spark, folder) -> {
          VoidFunction2<Dataset<Row>, Long> save =
              (batch, id) -> writer.apply(batch).mode("append").parquet(folder);
          query
              .apply(streamOf(spark, input))
              .writeStream()
              .foreachBatch(save)
              .trigger(Trigger.AvailableNow())
              .start()
              .awaitTermination();
        });
  }

  private static Dataset<Row> streamOf(Spark spark, Input input) {
    return spark.session().readStream().schema(spark.read(input).schema()).parquet(input.path());
  }
}
