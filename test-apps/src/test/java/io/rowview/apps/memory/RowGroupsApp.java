package io.rowview.apps.memory;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.faults.TaskWatch;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Files of several row groups, where parquet-java's memory pool holds fewer writers than are asked
 * for. One writer too many would shrink the row groups of all.
 */
public final class RowGroupsApp {
  /** The share of the heap in the pool. parquet-java reads it once in a JVM. */
  public static final String POOL = "spark.hadoop." + ParquetOutputFormat.MEMORY_POOL_RATIO;

  private static final int MEGABYTE = 1 << 20;
  private static final String QUERY =
      "select id, int(id % 4) k, repeat(md5(string(id)), 8) text from range(130000)";

  @RegisterExtension static final Spark spark = new Spark().watched().set(Spark.WRITERS, 4);

  @ParameterizedTest(name = "row groups of {0} MB")
  @CsvSource({"1, 4", "2, 2", "128, 1"})
  void keepStocksSize(int megabytes, int mostOpenFiles) throws Exception {
    Write write =
        Write.of("groups", QUERY)
            .partitionBy("k")
            .option("compression", "none")
            .option("parquet.block.size", megabytes * MEGABYTE)
            .option("parquet.page.size", MEGABYTE / 8)
            .uses(megabytes == 1 ? "writers" : "parquet");
    Outcome outcome = Parity.check(spark, write);
    assertThat(outcome.events().sqlTotal("written output")).isGreaterThan(4 * 8L * MEGABYTE);
    assertThat(TaskWatch.latest().mostOpenFiles()).isLessThanOrEqualTo(mostOpenFiles);
    double pool = Runtime.getRuntime().maxMemory() * Double.parseDouble(System.getProperty(POOL));
    assertThat(pool / MEGABYTE).isBetween(4.0, 6.0);
  }
}
