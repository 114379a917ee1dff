package io.rowview.apps.reach;

import static org.apache.spark.sql.functions.col;

import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import io.rowview.apps.python.PythonCode;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Writes of what Python returns as Arrow batches. */
public final class PythonApp {
  private static final PythonCode SAME = new PythonCode("lambda batches: batches");
  private static final String FEW = "select id, k, word, text, f64, d38 from {FLAT}";

  @RegisterExtension
  static final Spark spark = new Spark().set("spark.sql.execution.arrow.maxRecordsPerBatch", 2000);

  @TestFactory
  Stream<DynamicTest> takesTheirColumns() {
    Stream<Write> writes =
        Stream.of(
            Write.of(
                "flat",
                spark ->
                    mapped(SAME, spark.sql("select * except (months, days, void) from {FLAT}"))),
            Write.of("nested and verified", spark -> mapped(SAME, spark.read(Input.NESTED)))
                .set(Spark.VERIFY, 1),
            Write.of("partitioned", spark -> mapped(SAME, spark.sql(FEW)))
                .partitionBy("k")
                .uses("group"),
            Write.of(
                "batches of every size",
                spark ->
                    mapped(
                        new PythonCode(
                            "lambda batches: (b.slice(7, n) for b in batches for n in (0, 1, 127, 128, 1500))"),
                        spark.sql(FEW))),
            Write.of(
                "mapInPandas", spark -> SAME.mapInPandas(spark.sql(FEW), spark.sql(FEW).schema())),
            Write.of(
                "applyInPandas",
                spark ->
                    new PythonCode("lambda group: group").applyInPandas(spark.sql(FEW), col("k"))));
    return Parity.tests(spark, writes.map(write -> write.uses("views").fromBatches()));
  }

  /** Spark joins the results of a scalar function with the rows that it has kept. */
  @TestFactory
  Stream<DynamicTest> splicesTheRowsAroundAScalarFunction() {
    return Parity.tests(
        spark,
        Write.of(
                "a pandas UDF",
                spark ->
                    spark
                        .sql(FEW)
                        .withColumn(
                            "loud",
                            new PythonCode("lambda words: words.str.upper()")
                                .pandasUdf(DataTypes.StringType, col("word"))))
            .uses("splice"));
  }

  @TestFactory
  Stream<DynamicTest> failsAsStockDoes() {
    PythonCode failing =
        new PythonCode("lambda batches: (b if i < 2 else 1 / 0 for i, b in enumerate(batches))");
    return Parity.tests(
        spark,
        Write.of("an error in Python", spark -> mapped(failing, spark.sql(FEW)))
            .failsWith("ZeroDivisionError"),
        Write.of(
                "a null where the schema has none",
                spark ->
                    SAME.mapInArrow(
                        spark.sql("select word, text, i64 from {FLAT}"),
                        StructType.fromDDL("word string, text string, i64 bigint not null")))
            .failsWith("null"));
  }

  private static Dataset<Row> mapped(PythonCode code, Dataset<Row> rows) {
    return code.mapInArrow(rows, rows.schema());
  }
}
