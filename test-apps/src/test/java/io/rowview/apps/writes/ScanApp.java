package io.rowview.apps.writes;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Decoding in Spark's vectorized Parquet reader. */
public final class ScanApp {
  private static final String BATCH_ROWS = "spark.sql.parquet.columnarReaderBatchSize";

  @RegisterExtension static final Spark spark = new Spark().watched();

  @TestFactory
  Stream<DynamicTest> decodes() throws Exception {
    String paged = spark.runStock(Write.of("paged", Input.NESTED).smallPages()).folder().toString();
    String ranges = "select * from parquet.`%s` where id between 700 and 4000 or id > 8500";
    Stream<Write> writes =
        Stream.of(
            Write.of("flat types", Input.FLAT).set(BATCH_ROWS, 1001),
            Write.of("nested types, verified", Input.NESTED).set(Spark.VERIFY, 1),
            Write.of("rows that the column index rules out", ranges.formatted(paged))
                .set(BATCH_ROWS, 90),
            Write.of("the same, verified", ranges.formatted(paged))
                .set(BATCH_ROWS, 90)
                .set(Spark.VERIFY, 1),
            Write.of(
                "columns that the file lacks",
                unused ->
                    spark
                        .session()
                        .read()
                        .schema("gone int, rec struct<n: long, gone: string>, ints array<int>")
                        .parquet(paged)),
            Write.of("shredded variants", Input.DOCUMENTS).since("4.0"));
    return Parity.tests(spark, writes.map(write -> write.uses("scan")));
  }

  @TestFactory
  Stream<DynamicTest> leavesTheRestToSpark() {
    Stream<Write> writes =
        Stream.of(
            Write.of("vectors off the heap", Input.NESTED)
                .set("spark.sql.columnVector.offheap.enabled", true),
            Write.of("switched off", Input.FLAT).set(Spark.DISABLE, "scan"));
    return Parity.tests(spark, writes.map(write -> write.avoids("scan").uses("parquet")));
  }

  @Test
  void decodesForATaskThatWritesNothing() throws IOException {
    spark.prepare(Input.NESTED);
    int lines = Spark.report().size();
    assertThat(spark.read(Input.NESTED).collectAsList()).hasSize(9000);
    assertThat(Spark.report().stream().skip(lines))
        .singleElement()
        .matches(task -> !task.isWrite() && task.patches().contains("scan"));
  }
}
