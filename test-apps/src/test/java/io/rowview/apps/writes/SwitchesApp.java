package io.rowview.apps.writes;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.apps.compare.ReportLine;
import io.rowview.apps.faults.Fault;
import io.rowview.apps.faults.Fault.Effect;
import io.rowview.apps.faults.Step;
import io.rowview.apps.fork.Build;
import io.rowview.apps.harness.Input;
import io.rowview.apps.harness.Outcome;
import io.rowview.apps.harness.Parity;
import io.rowview.apps.harness.Spark;
import io.rowview.apps.harness.Write;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Switches without a restart, and the third attempt. Runs locally and on a cluster. */
public final class SwitchesApp {
  private static final List<String> PATCHES = List.of("views", "group", "parquet", "writers");

  @RegisterExtension static final Spark spark = new Spark().local("1,4").watched();

  @BeforeAll
  void writeInput() {
    spark.prepare(Input.NESTED);
  }

  @TestFactory
  Stream<DynamicTest> disablesEachPatch() {
    Stream<Write> writes =
        PATCHES.stream()
            .map(
                off ->
                    partitioned("all but " + off)
                        .set(Spark.DISABLE, off)
                        .declines(off, "switched-off")
                        .uses(
                            PATCHES.stream()
                                .filter(on -> !on.equals(off) && !on.equals("views"))
                                .toArray(String[]::new)));
    Write orc =
        partitioned("all but orc")
            .format("orc")
            .set(Spark.DISABLE, " ORC, fills ")
            .declines("orc", "switched-off")
            .uses("group", "views", "writers");
    return Parity.tests(spark, Stream.concat(writes, Stream.of(orc)));
  }

  @Test
  void switchesOffAndOnBySql() throws Exception {
    spark.sql("set " + Spark.ENABLED + " = FALSE");
    Write off = partitioned("off").declines("parquet", "switched-off");
    Outcome stock = spark.run(off).assertTookPathOf(off);
    assertThat(stock.report()).allMatch(Spark::ranStock);

    spark.sql("reset " + Spark.ENABLED);
    Write on = partitioned("on").uses(PATCHES.toArray(String[]::new));
    Parity.check(on, stock, spark.run(on));
  }

  @ParameterizedTest(name = "{0}={1}")
  @CsvSource({"disable,parkay", "writers,0", "writers,100000", "verify,2", "enabled,nope"})
  void runsStockAndSaysWhy(String key, String value) throws Exception {
    Write write =
        Write.of("bad " + key, "select 1 id")
            .set("spark.rowview." + key, value)
            .declines("parquet", "bad-setting");
    Outcome outcome = spark.run(write).assertSucceeded().assertTookPathOf(write);
    assertThat(outcome.report().get(0).declined().get("parquet")).contains(key, value);
  }

  @Test
  void runsTheThirdAttemptStock() throws Exception {
    Write write = partitioned("retried");
    Outcome stock = spark.runStock(write);
    write.planting(Fault.of(Effect.THROW, Step.CLOSE, 2).inFirstAttempts(2));
    Outcome retried = spark.run(write).assertSucceeded();

    assertThat(retried.files()).isEqualTo(stock.files());
    List<ReportLine> attempts = retried.report();
    assertThat(attempts)
        .map(line -> line.number("attempt") + " " + line.text("status"))
        .containsExactly("0 failed", "1 failed", "2 succeeded");
    assertThat(attempts.subList(0, 2)).allMatch(line -> line.patches().containsAll(PATCHES));
    assertThat(attempts.get(2)).matches(Spark::ranStock);
    assertThat(attempts.get(2).declined().get("parquet")).startsWith("retry");
  }

  @Test
  void reportsWhatFindsTheFilesAgain() throws Exception {
    Outcome outcome = spark.run(partitioned("found")).assertSucceeded();
    ReportLine line = outcome.report().get(0);
    assertThat(line.text("version")).isEqualTo(Build.version());
    assertThat(line.text("application")).isEqualTo(spark.session().sparkContext().applicationId());
    assertThat(line.text("path")).endsWith(outcome.folder().toString());
    assertThat(line.number("bytes")).isEqualTo(outcome.events().sqlTotal("written output"));
    assertThat(line.text("jobUuid")).hasSize(36);
    assertThat(outcome.folder().resolve("k=0"))
        .isDirectoryContaining("glob:**/part-*" + line.text("jobUuid") + "*.parquet");
  }

  private static Write partitioned(String name) {
    return Write.of(name, Input.NESTED).partitionBy("k").set(Spark.WRITERS, 2);
  }
}
