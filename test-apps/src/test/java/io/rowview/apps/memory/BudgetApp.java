package io.rowview.apps.memory;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Rows;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Writes that stock finishes in a heap of 480 MB, though their columns or rows are many or long.
 */
public final class BudgetApp {
  private static final String SPARSE_TEXT =
      IntStream.range(0, 150)
          .mapToObj(
              i -> "if(id div 300 = %d, repeat(md5(string(id)), 256), null) c%d".formatted(i, i))
          .collect(joining(", ", "select ", " from range(0, 45000, 1, 1)"));

  @RegisterExtension static final Spark spark = new Spark().watched();

  @Test
  void fitsManyColumnsOfLongText() throws Exception {
    Parity.check(spark, Write.of("sparse text", SPARSE_TEXT).uses("parquet"));
  }

  @Test
  void fitsAnArrayOfTwentyMillionElementsOnEveryPath() throws Exception {
    String query = "select 1 k, array_repeat(id = 0, 20000000) a from range(0, 1, 1, 1)";
    Path written = Parity.check(spark, Write.of("array", query).uses("parquet")).folder();
    Dataset<Row> scan = spark.session().read().parquet(written.toString());
    // Spark's vectorized reader would take most of the heap for its levels.
    Parity.check(
        spark,
        Write.of("array, grouped", unused -> scan)
            .set("spark.sql.parquet.enableVectorizedReader", false)
            .partitionBy("k")
            .set(Spark.WRITERS, 2)
            .option("parquet.block.size", 1 << 20)
            .uses("group", "parquet", "writers"));
  }

  @Test
  void rotatesLongTextThatCameAsIds() throws Exception {
    String query =
        "select id, nullif(int(id % 2), if(id = 5000, 0, 9)) k, repeat(md5(string(id % 10)), 1000) s"
            + " from range(0, 20000, 1, 1)";
    Dataset<Row> scan =
        spark.session().read().parquet(spark.runStock(Write.of("ids", query)).folder().toString());
    Write write = Write.of("null key", unused -> scan).partitionBy("k").uses("views", "group");

    Outcome outcome = spark.run(write).assertSucceeded().assertTookPathOf(write);

    assertThat(Rows.digest(Rows.read(spark, outcome, scan.schema()))).isEqualTo(Rows.digest(scan));
  }

  @Test
  void leavesNothingBehindAfterAFailure() throws Exception {
    Write warmUp = Write.of("small", SPARSE_TEXT.replace("45000", "10"));
    spark.run(warmUp).assertSucceeded();
    long before = liveHeap();
    String distinct = "repeat(md5(string(id)), 256)";
    String dense =
        SPARSE_TEXT
            .replaceAll("id div 300 = \\d+", "true")
            .replace(distinct, "if(id = 99, raise_error('stop'), " + distinct + ")");
    Write failing = Write.of("failing", dense).uses("parquet");

    spark.run(failing).assertFailedWith("stop").assertTookPathOf(failing);

    assertThat(liveHeap() - before).as("of 120 MB that the task held").isLessThan(30L << 20);
  }

  private static long liveHeap() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  /** Stock holds all rows of one explode at once, and the rewritten stage none. */
  @Test
  void explodesAMillionElements() throws Exception {
    String query =
        "select id, md5(string(id)) s, sequence(1, if(id = 4500, 1000000, 1)) a from range(0, 5000, 1, 1)";
    Dataset<Row> scan =
        spark
            .session()
            .read()
            .parquet(spark.runStock(Write.of("arrays", query)).folder().toString());
    Parity.check(
        spark,
        Write.of("explode", unused -> scan.selectExpr("id", "s", "explode(a) e"))
            .uses("parquet")
            .fromBatches());
  }
}
