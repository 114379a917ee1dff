package io.rowview.apps.writes;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.faults.Fault;
import io.rowview.apps.faults.Fault.Effect;
import io.rowview.apps.faults.Step;
import io.rowview.apps.harness.Await;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.RandomTable;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Eight tasks, each with a schema of its own, that all have a file open at once. */
public final class EightTasksApp {
  @RegisterExtension
  static final Spark spark =
      new Spark()
          .local("8")
          .watched()
          .set("spark.sql.leafNodeDefaultParallelism", 1)
          .set("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED")
          .set("spark.sql.parquet.int96RebaseModeInWrite", "LEGACY");

  @Test
  void shareNoState() throws Exception {
    Write write = Write.by("eight", EightTasksApp::writeAll).uses("parquet");
    Outcome stock = spark.runStock(write);
    Outcome patched = spark.run(write.planting(Fault.of(Effect.MEET, Step.OPEN, 1)));
    assertThat(Parity.check(write, stock, patched).report()).hasSize(Fault.MEETING_TASKS);
  }

  private static void writeAll(Spark spark, String folder) {
    List<CompletableFuture<Void>> writes = new ArrayList<>();
    for (int seed = 0; seed < Fault.MEETING_TASKS; seed++) {
      Dataset<Row> table = new RandomTable(seed).in(spark.session());
      String[] keys = seed % 2 == 0 ? new String[] {"k"} : new String[0];
      String path = folder + "/" + seed;
      writes.add(
          Await.meanwhile(
              () ->
                  table
                      .write()
                      .partitionBy(keys)
                      .option("parquet.block.size", 20_000)
                      .option("parquet.page.size", 1000)
                      .parquet(path)));
    }
    writes.forEach(CompletableFuture::join);
  }
}
