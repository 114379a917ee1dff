package io.rowview.engine.task;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.testing.InTask;
import io.rowview.matrix.Patch;
import io.rowview.report.TaskReport;
import io.rowview.runtime.Reason;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.TaskContext;
import org.junit.jupiter.api.Test;

class TaskReporterTest {
  private static final Map<String, String> PARQUET_OFF = Map.of("spark.rowview.disable", "parquet");

  private record Table(Patch patch, Optional<String> refusal) implements TableFormat {
    @Override
    public boolean vouchesFor(String className) {
      return false;
    }

    @Override
    public boolean takesWriterThreads() {
      return true;
    }
  }

  @Test
  void aTaskThatWritesNothingAndThatNoPatchServesLeavesNoReport() {
    Runnable declining = () -> InTask.task().declined(Patch.SCAN, Reason.SMALL_TASK, "one row");
    assertThat(InTask.reportOf(Map.of(), declining)).isEmpty();
  }

  @Test
  void aServedTaskThatWritesNothingReportsItsPatchesAndNoOutput() {
    TaskReport report =
        InTask.reportOf(
                PARQUET_OFF,
                () -> {
                  InTask.task().used(Patch.SCAN);
                  InTask.task().counters().fellBack(Patch.SCAN, 7);
                })
            .orElseThrow();

    assertThat(report.succeeded()).isTrue();
    assertThat(report.patches()).containsExactly("scan");
    assertThat(report.output()).isEqualTo(new TaskReport.Output("", "", "", 0, 0, 0));
    assertThat(report.effect().fallbacks()).isEqualTo(Map.of("scan", 7L));
    assertThat(report.effect().estimatedSavingMillis()).isZero();
    assertThat(report.declined()).as("an encoder would have had no work").isEmpty();
  }

  @Test
  void aFailedTaskThatWritesNothingReportsItsError() {
    TaskReport report =
        InTask.reportOf(
                Map.of(),
                () -> {
                  InTask.task().used(Patch.SCAN);
                  TaskContext.get().markTaskFailed(new ArithmeticException());
                })
            .orElseThrow();

    assertThat(report.status()).isEqualTo("failed");
    assertThat(report.error()).isEqualTo(ArithmeticException.class.getName());
  }

  @Test
  void aMismatchIsReportedEvenBeforeAnyPatchIsBooked() {
    Runnable failing =
        () -> {
          InTask.task();
          TaskContext.get().markTaskFailed(new AssertionError(Task.MISMATCH + "a page differs"));
        };

    assertThat(InTask.reportOf(Map.of(), failing).orElseThrow().mismatch()).isTrue();
  }

  @Test
  void aWriteThatNoPatchServesReportsWhy() {
    TaskReport report = InTask.reportOf(PARQUET_OFF, InTask::write).orElseThrow();

    assertThat(report.patches()).isEmpty();
    assertThat(report.declined()).containsOnlyKeys("parquet");
    assertThat(report.declined().get("parquet")).startsWith(Reason.SWITCHED_OFF.because(""));
  }

  @Test
  void aRefusedTableFormatIsTheReasonOfThePatchesThatNeedIt() {
    Table delta = new Table(Patch.DELTA, Optional.of("a vendor's"));
    TaskReport report =
        InTask.reportOf(Map.of(), () -> InTask.write().task().isRunBy(delta)).orElseThrow();

    String why = Reason.UNKNOWN_BUILD.because("a vendor's");
    assertThat(report.declined())
        .containsEntry("delta", why)
        .containsEntry("views", why + ", for delta")
        .containsEntry("group", why + ", for delta")
        .doesNotContainKeys("parquet", "iceberg");
  }
}
