package io.rowview.apps.reach;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.demo.Lineitem;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Appends TPC-H lineitem to Delta tables, in turns with and without rowview, and logs the times.
 */
public final class DeltaSpeedApp {
  private static final int WARM_UPS = 2;
  private static final int RUNS = 3;

  @RegisterExtension
  static final Spark spark = DeltaTable.session().set("spark.sql.session.timeZone", "UTC");

  @Test
  void appendsLineitem() throws Exception {
    String input = spark.newFolder("lineitem").toString();
    Lineitem.generate(spark.session()).write().parquet(input);
    List<Double> seconds = new ArrayList<>();
    Write append =
        Write.by(
                "append",
                (spark, folder) -> {
                  long start = System.nanoTime();
                  spark
                      .session()
                      .read()
                      .parquet(input)
                      .write()
                      .format("delta")
                      .mode("append")
                      .save(folder);
                  seconds.add((System.nanoTime() - start) / 1e9);
                })
            .uses("parquet");
    Path stock = spark.newFolder("stock");
    Path patched = spark.newFolder("rowview");
    for (int version = 0; version < WARM_UPS + RUNS; version++) {
      spark.runStock(append, stock).assertSucceeded();
      spark.run(append, patched).assertSucceeded().assertTookPathOf(append);
      assertThat(DeltaTable.added(patched, version)).isEqualTo(DeltaTable.added(stock, version));
    }
    System.out.printf(
        "Delta append of lineitem: stock %.2f s, rowview %.2f s (medians of %s)%n",
        median(seconds, 0), median(seconds, 1), seconds);
  }

  private static double median(List<Double> inTurns, int turn) {
    return IntStream.range(WARM_UPS, WARM_UPS + RUNS)
        .mapToDouble(run -> inTurns.get(2 * run + turn))
        .sorted()
        .toArray()[RUNS / 2];
  }
}
