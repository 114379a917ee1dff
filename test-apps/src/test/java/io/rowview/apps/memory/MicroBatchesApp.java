package io.rowview.apps.memory;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A long stream keeps no more of the heap than stock's does. */
public final class MicroBatchesApp {
  private static final int BATCHES = 1000;
  private static final int SETTLED = 200;
  private static final long SLACK = 2 << 20;

  @RegisterExtension
  static final Spark spark =
      new Spark()
          .set("spark.sql.ui.retainedExecutions", 10)
          .set("spark.ui.retainedJobs", 10)
          .set("spark.ui.retainedStages", 10);

  @Test
  void writesAThousandMicroBatchesInFlatMemory() throws Exception {
    Write source =
        Write.of(
                "source",
                "select id, id %% 2 k, string(id) s from range(0, %d, 1, 1)"
                    .formatted(50 * BATCHES))
            .option("maxRecordsPerFile", 50);
    String files = spark.runStock(source).assertSucceeded().folder().toString();

    long stock = growthOf(files, false);
    int lines = Spark.report().size();
    long patched = growthOf(files, true);

    assertThat(Spark.report().stream().skip(lines))
        .hasSize(BATCHES)
        .allMatch(line -> line.patches().containsAll(List.of("group", "parquet")));
    assertThat(patched).isLessThan(Math.max(0, stock) + SLACK);
  }

  /** From when the stream has settled to its last batch. */
  private static long growthOf(String files, boolean enabled) throws Exception {
    Map<Long, Long> heap = new ConcurrentHashMap<>();
    String folder = spark.newFolder("stream").toString();
    VoidFunction2<Dataset<Row>, Long> save =
        (batch, id) -> {
          batch.write().partitionBy("k").mode("append").parquet(folder + "/" + id);
          if (id == SETTLED || id == BATCHES - 1) {
            heap.put(id, liveBytes());
          }
        };
    spark.session().conf().set(Spark.ENABLED, enabled);
    spark
        .session()
        .readStream()
        .schema("id bigint, k bigint, s string")
        .option("maxFilesPerTrigger", 1)
        .parquet(files)
        .writeStream()
        .foreachBatch(save)
        .option("checkpointLocation", folder + "-checkpoint")
        .trigger(Trigger.AvailableNow())
        .start()
        .awaitTermination();
    return heap.get(BATCHES - 1L) - heap.get((long) SETTLED);
  }

  /** Spark frees a broadcast only once a collection has found its handle unused. */
  private static long liveBytes() throws InterruptedException {
    System.gc();
    Thread.sleep(2000);
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
