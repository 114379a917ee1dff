package io.rowview.apps.writes;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.faults.Fault;
import io.rowview.apps.faults.Fault.Effect;
import io.rowview.apps.faults.Stall;
import io.rowview.apps.faults.Step;
import io.rowview.apps.faults.TaskWatch;
import io.rowview.apps.foreign.ArrowSource;
import io.rowview.apps.harness.Await;
import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Several writers in one task: the files and metrics of one, under the watchdog's rules. */
public final class WritersApp {
  private static final int WRITERS = 3;

  @RegisterExtension static final Spark spark = new Spark().watched().set(Spark.WRITERS, WRITERS);

  @TestFactory
  Stream<DynamicTest> writeStocksFiles() {
    Stream<Write> writes =
        Stream.of(
            Write.of("partitions", Input.FLAT).partitionBy("k", "tag").smallPages().uses("parquet"),
            Write.of("buckets as ORC", Input.NESTED).format("orc").bucketBy(7, "id").uses("orc"),
            Write.of("maxRecordsPerFile", Input.NESTED).option("maxRecordsPerFile", 1000),
            Write.of("maxRecordsPerFile from rows", "select id + 1, word from {LAKE}")
                .format("csv")
                .option("maxRecordsPerFile", 3001),
            Write.of("maxRecordsPerFile in partitions", Input.LAKE)
                .partitionBy("hour")
                .option("maxRecordsPerFile", 2500),
            Write.of("JSON, in the session's zone", Input.FLAT)
                .format("json")
                .option("compression", "gzip")
                .partitionBy("k"),
            Write.of("after the user's sort", "select * from {LAKE} sort by k, id desc")
                .partitionBy("k"),
            Write.of("after Spark's sort", "select * from {LAKE} sort by k, -id").partitionBy("k"),
            Write.of("Arrow vectors that are overwritten", BatchesApp::nestedArrow)
                .option("maxRecordsPerFile", 700),
            Write.of(
                    "two keys with one path",
                    "select id, if(id % 2 = 0, null, '__HIVE_DEFAULT_PARTITION__') k from range(9)")
                .partitionBy("k")
                .failsWith("already exists"),
            Write.of(
                    "an ancient date", "select id % 5 k, date'1582-10-20' - int(id) from range(20)")
                .partitionBy("k")
                .set("spark.sql.parquet.datetimeRebaseModeInWrite", "EXCEPTION")
                .failsWith("WRITE_ANCIENT_DATETIME"));
    return Parity.tests(spark, writes.map(write -> write.uses("writers")));
  }

  /** The same chain of exceptions, whichever thread met the fault. */
  @TestFactory
  Stream<DynamicTest> failAsStockDoes() {
    Dataset<Row> input = ArrowSource.copyOf(spark.sql("select id, k from {FLAT} where id < 900"));
    List<Write> writes = new ArrayList<>();
    for (Step step : List.of(Step.READ, Step.NAME, Step.OPEN, Step.WRITE, Step.CLOSE)) {
      for (int writers : List.of(1, WRITERS)) {
        String name = "second " + step + " with " + writers;
        writes.add(
            Write.of(name + ", partitioned", unused -> input)
                .partitionBy("k")
                .set(Spark.WRITERS, writers)
                .planting(Fault.of(Effect.THROW, step, 2)));
        writes.add(
            Write.of(name + ", in turns", unused -> input)
                .option("maxRecordsPerFile", 500)
                .set(Spark.WRITERS, writers)
                .planting(Fault.of(Effect.THROW, step, 2)));
      }
    }
    return Parity.tests(
        spark, writes.stream().map(write -> write.failsWith(Fault.MESSAGE).uses("views")));
  }

  @Test
  void goOnWhileOneFileIsSlow() throws Exception {
    Write write = Write.of("slow", Input.LAKE).bucketBy(12, "id").uses("writers");
    Outcome stock = Parity.runPrepared(spark, write);
    CompletableFuture<Void> others =
        Stall.during(
            () ->
                Await.until("others have closed", () -> TaskWatch.latest().count(Step.CLOSE) > 2));
    Parity.check(write, stock, spark.run(write.planting(Fault.of(Effect.STALL, Step.CLOSE, 1))));
    others.join();
    assertThat(TaskWatch.latest().mostOpenFiles()).isBetween(2, WRITERS);
  }

  @Test
  void oneWriterStartsNoThread() throws Exception {
    Write write = Write.of("one", Input.LAKE).partitionBy("k").set(Spark.WRITERS, 1);
    Parity.check(spark, write.uses("group", "parquet").avoids("writers"));
    assertThat(TaskWatch.latest().otherThreads()).isEmpty();
    assertThat(TaskWatch.latest().mostOpenFiles()).isOne();
  }
}
