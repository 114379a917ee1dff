package io.rowview.apps.failure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.rowview.apps.faults.Fault;
import io.rowview.apps.faults.Fault.Effect;
import io.rowview.apps.faults.SpillFiles;
import io.rowview.apps.faults.Step;
import io.rowview.apps.faults.TaskWatch;
import io.rowview.apps.foreign.ArrowSource;
import io.rowview.apps.fork.Build;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Seeded faults at random points of writes with several writers, all in one JVM. */
public final class FaultInjectionApp {
  private static final int FAULTS_PER_WRITE = Build.count("faults", 50);

  private static final List<Step> STEPS = List.of(Step.values());

  @RegisterExtension static final Spark spark = new Spark().watched().set(Spark.WRITERS, 3);

  @TestFactory
  Stream<DynamicTest> failCleanlyAtAnyPoint() {
    Dataset<Row> batches =
        ArrowSource.copyOf(
            spark.sql("select id, k, word, array(id) a from {FLAT} where id < 1500"));
    Dataset<Row> rows = batches.filter("id % 100 != 1");
    Dataset<Row> sorted = batches.sortWithinPartitions("k", "word");
    return Stream.of(
            Write.of("partitioned batches", unused -> batches).partitionBy("k").uses("group"),
            Write.of("partitioned rows", unused -> rows).partitionBy("k").format("orc"),
            Write.of("sorted rows", unused -> sorted).partitionBy("k"),
            Write.of("batches in turns", unused -> batches).option("maxRecordsPerFile", 200),
            Write.of("rows in turns", unused -> rows).option("maxRecordsPerFile", 400),
            Write.of("JSON", unused -> batches).format("json").partitionBy("k"))
        .map(write -> write.uses("writers").option("parquet.block.size", 2000))
        .map(write -> dynamicTest(write.name(), () -> injectFaults(write)));
  }

  private static void injectFaults(Write write) throws Exception {
    Outcome whole = Parity.check(spark, write);
    TaskWatch steps = TaskWatch.latest();
    Random random = new Random(write.name().hashCode());
    for (int i = 0; i < FAULTS_PER_WRITE; i++) {
      Step step = STEPS.get(random.nextInt(STEPS.size()));
      Effect effect =
          List.of(Effect.THROW, Effect.THROW, Effect.THROW_ERROR, Effect.CANCEL)
              .get(random.nextInt(step == Step.COMMIT ? 3 : 4));
      Fault fault = Fault.of(effect, step, 1 + random.nextInt(steps.count(step)));
      spark.session().sparkContext().setInterruptOnCancel(random.nextBoolean());
      try {
        assertFailsCleanly(spark.run(write.planting(fault)), effect);
      } catch (AssertionError failure) {
        throw new AssertionError("after " + fault, failure);
      }
    }
    write.planting(Fault.of(Effect.THROW, Step.READ, 1).inFirstAttempts(0));
    assertThat(spark.run(write).files()).as("files after the faults").isEqualTo(whole.files());
  }

  private static void assertFailsCleanly(Outcome outcome, Effect effect) throws IOException {
    if (effect == Effect.CANCEL) {
      // The driver aborts the job while the task still runs, so stock too may leave hidden files.
      assertThat(outcome.assertFailedWith("cancelled").visibleFiles()).isEmpty();
    } else {
      assertThat(outcome.assertFailedWith(Fault.MESSAGE).files()).isEmpty();
      assertThat(ExceptionUtils.getRootCause(outcome.error())).hasMessageContaining(Fault.MESSAGE);
      assertThat(outcome.report())
          .singleElement()
          .matches(it -> it.text("status").equals("failed"));
    }
    assertThat(SpillFiles.list()).isEmpty();
  }
}
