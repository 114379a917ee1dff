package io.rowview.apps.savings;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.compare.ReportLine;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tasks that run stock by lot, and the CPU time that is compared. */
public final class ControlApp {
  private static final String CONTROL = "spark.rowview.control";

  @RegisterExtension
  static final Spark spark =
      new Spark()
          .set("spark.sql.adaptive.enabled", false)
          .set("spark.sql.streaming.checkpointLocation", Spark.WORK.resolve("checkpoints"));

  @Test
  void controlsRunNoPatchInAnyStageAndTheFilesAreStocks() throws Exception {
    String text = Spark.WORK.resolve("text").toString();
    spark
        .session()
        .sql("select id, id % 5000 k, string(id) v from range(0, 400000, 1, 32)")
        .write()
        .json(text);
    spark
        .session()
        .read()
        .schema("id long, k long, v string")
        .json(text)
        .createOrReplaceTempView("text");
    Write write =
        Write.of(
                "ranked",
                "select *, row_number() over (partition by k order by id) place from text")
            .set("spark.sql.shuffle.partitions", 32)
            .set("spark.sql.files.minPartitionNum", 32);

    Outcome stock = spark.runStock(write).assertSucceeded();
    int earlier = Spark.report().size();
    Outcome mixed = spark.run(write.set(CONTROL, 0.5)).assertSucceeded();

    assertThat(mixed.files()).isEqualTo(stock.files());
    List<ReportLine> tasks = Spark.report().stream().skip(earlier).toList();
    assertThat(tasks).hasSize(64);
    for (boolean writes : List.of(false, true)) {
      List<ReportLine> stage = tasks.stream().filter(task -> task.isWrite() == writes).toList();
      assertThat(stage)
          .filteredOn(ControlApp::isControl)
          .isNotEmpty()
          .allMatch(task -> task.patches().isEmpty());
      assertThat(stage)
          .filteredOn(task -> !isControl(task))
          .isNotEmpty()
          .allMatch(
              task -> task.patches().containsAll(List.of("shuffle", writes ? "parquet" : "parse")));
      assertThat(stage.stream().mapToLong(task -> task.json().at("/trial/work").asLong()).sum())
          .as("rows read and written, by either kind")
          .isEqualTo(800_000);
    }
  }

  /** Spark sorts for a stream's sink before it starts to write. */
  @Test
  void aTaskReportsTheCpuTimeThatSparkCounts() throws Exception {
    String input = Spark.WORK.resolve("input").toString();
    spark.session().sql("select id, id % 7 k from range(0, 300000, 1, 1)").write().parquet(input);
    AtomicLong counted = new AtomicLong();
    spark.session().sparkContext().listenerBus().waitUntilEmpty();
    spark
        .session()
        .sparkContext()
        .addSparkListener(
            new SparkListener() {
              @Override
              public void onTaskEnd(SparkListenerTaskEnd end) {
                counted.addAndGet(end.taskMetrics().executorCpuTime() / 1_000_000);
              }
            });
    int earlier = Spark.report().size();

    spark
        .session()
        .readStream()
        .schema("id long, k long")
        .parquet(input)
        .selectExpr("k", "sha2(repeat(string(id), 50), 512) costly")
        .writeStream()
        .partitionBy("k")
        .trigger(Trigger.AvailableNow())
        .start(Spark.WORK.resolve("sink").toString())
        .awaitTermination();
    spark.session().sparkContext().listenerBus().waitUntilEmpty();

    assertThat(
            Spark.report().stream().skip(earlier).mapToLong(task -> task.number("cpuMillis")).sum())
        .isGreaterThan(counted.get() * 8 / 10);
  }

  private static boolean isControl(ReportLine task) {
    return task.json().required("trial").required("control").asBoolean();
  }
}
