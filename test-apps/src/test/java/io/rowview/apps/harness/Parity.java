package io.rowview.apps.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.rowview.apps.compare.RepeatableBytes;
import io.rowview.apps.compare.ReportLine;
import io.rowview.apps.fork.Build;
import io.rowview.compare.WrittenFiles;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** The contract: stock's files, errors and metrics, by the path that the write expects. */
public final class Parity {
  private Parity() {}

  /**
   * A test for each write in this run's share of the table. One that needs a later Spark is
   * skipped.
   */
  public static Stream<DynamicTest> tests(Spark spark, Write... writes) {
    return tests(spark, Stream.of(writes));
  }

  public static Stream<DynamicTest> tests(Spark spark, Stream<Write> writes) {
    return Build.share(writes)
        .map(
            write ->
                dynamicTest(
                    write.name,
                    () -> {
                      spark.assumeAtLeast(write.oldestSpark);
                      check(spark, write);
                    }));
  }

  public static Outcome check(Spark spark, Write write) throws Exception {
    Outcome stock = runPrepared(spark, write);
    return check(write, stock, spark.run(write));
  }

  public static Outcome check(Write write, Outcome stock, Outcome patched) throws Exception {
    WrittenFiles stockFiles = WrittenFiles.in(stock.folder());
    if (write.expectedError == null) {
      stock.assertSucceeded();
      patched.assertSucceeded();
      assertThat(stockFiles.byName()).as("stock's files").isNotEmpty();
      checkFiles(stockFiles, patched);
      assertThat(patched.events().counts()).isEqualTo(stock.events().counts());
      checkReportedTotals(patched);
      checkFallbacks(write, patched);
    } else {
      stock.assertFailedWith(write.expectedError);
      patched.assertFailedWith(write.expectedError);
      assertThat(patched.errorClasses()).isEqualTo(stock.errorClasses());
      checkFiles(stockFiles, patched);
    }
    return patched.assertTookPathOf(write);
  }

  /** Stock's outcome, free of the metrics of any input that the write was the first to ask for. */
  public static Outcome runPrepared(Spark spark, Write write) throws Exception {
    int inputs = Input.written();
    Outcome stock = spark.runStock(write);
    return Input.written() == inputs ? stock : spark.runStock(write);
  }

  private static void checkFiles(WrittenFiles stock, Outcome patched) throws IOException {
    assertThat(stock.difference(WrittenFiles.in(patched.folder()), RepeatableBytes.CONTENT))
        .as("%s", patched.folder())
        .isEmpty();
  }

  private static void checkReportedTotals(Outcome outcome) {
    long files = outcome.events().sqlTotal("number of written files");
    if (files > 0 && !outcome.report().isEmpty()) {
      assertThat(total(outcome, "files")).as("files in %s", outcome.report()).isEqualTo(files);
      assertThat(total(outcome, "rows"))
          .as("rows in %s", outcome.report())
          .isEqualTo(outcome.events().taskTotal("/Output Metrics/Records Written"));
    }
  }

  private static void checkFallbacks(Write write, Outcome outcome) {
    Map<String, Long> rows = new TreeMap<>();
    for (ReportLine line : outcome.report()) {
      line.fallbacks().forEach((patch, count) -> rows.merge(patch, count, Long::sum));
    }
    assertThat(rows).as("rows left to Spark in %s", outcome.report()).isEqualTo(write.fallbacks);
  }

  private static long total(Outcome outcome, String field) {
    long total = 0;
    for (ReportLine line : outcome.report()) {
      total += line.number(field);
    }
    return total;
  }
}
