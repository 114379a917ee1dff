package io.rowview.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.rowview.Reports;
import io.rowview.report.TaskReport;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;

class ExperimentTest {
  private static final int RUNS = 40;
  private static final long WARM = 5000;

  @Property(tries = 6, seed = "1")
  void theIntervalHoldsTheTrueSavingOrLoss(
      @ForAll @DoubleRange(min = 0.25, max = 1.5) double share, @ForAll long seed) {
    Random random = new Random(seed);
    int held = 0;
    for (int run = 0; run < RUNS; run++) {
      Experiment experiment = new Experiment();
      double saved = 0;
      for (int task = 0; task < 300; task++) {
        int stage = task % 3;
        long rows = 300_000L + random.nextInt(600_000);
        double stock = rows / 1e3 * (1 + stage) * Math.exp(0.2 * random.nextGaussian());
        boolean control = random.nextDouble() < 0.1;
        saved += control ? 0 : stock * (1 - share);
        experiment.add(
            Reports.trial(stage, control, WARM, rows, Math.round(control ? stock : stock * share)));
      }
      Measurement measured = experiment.measurement();
      assertThat(measured.margin()).isLessThan(0.2 * measured.stockCpu());
      held += Math.abs(measured.saved() - saved) <= measured.margin() ? 1 : 0;
    }
    assertThat(held).isGreaterThanOrEqualTo(RUNS * 9 / 10);
  }

  @Test
  void coldStockCodeIsNoSaving() {
    Experiment experiment = withEqualTasks(60);
    experiment.add(Reports.trial(0, true, 0, 1000, 9000));

    assertThat(experiment.measurement().saved()).isZero();
    assertThat(experiment.measurement().hasEnoughTasks()).isTrue();
  }

  @Test
  void stockCodeThatWarmsUpSlowlyIsNoSaving() {
    Experiment experiment = new Experiment();
    long warmMillis = 0;
    for (long control : new long[] {700, 350, 300, 250, 200, 140, 100, 100, 100, 100, 100, 100}) {
      experiment.add(Reports.trial(0, false, warmMillis, 99, 100));
      experiment.add(Reports.trial(0, true, warmMillis, 99, control));
      warmMillis += control;
    }

    assertThat(experiment.measurement().saved()).isCloseTo(0, within(0.01));
  }

  @Test
  void halfOfTheWarmUpOfPatchedTasksIsChargedAndTheIntervalSpansIt() {
    Measurement steady = withEqualTasks(60).measurement();
    Experiment experiment = withEqualTasks(60);
    experiment.add(Reports.trial(0, false, 0, 1000, 8200));
    Measurement measured = experiment.measurement();

    assertThat(measured.saved()).isCloseTo(-4000, within(0.01));
    assertThat(measured.margin()).isCloseTo(steady.margin() + 4000, within(50.0));
  }

  @Test
  void longTasksNeedNoWarmControl() {
    Experiment experiment = new Experiment();
    experiment.add(Reports.trial(0, true, 0, 999, 90_000));
    experiment.add(Reports.trial(0, false, 0, 999, 30_000));

    assertThat(experiment.measurement().saved()).isEqualTo(60_000);
  }

  @Test
  void anEmptyControlSaysNothingOfALargeTask() {
    Experiment experiment = new Experiment();
    for (int task = 0; task < 20; task++) {
      experiment.add(Reports.trial(0, task % 2 == 0, WARM, 0, 5));
    }
    experiment.add(Reports.trial(0, false, WARM, 50_000_000, 30_000));

    assertThat(experiment.measurement().saved()).isZero();
    assertThat(experiment.measurement().hasEnoughTasks()).isFalse();
  }

  @Test
  void aFewControlsAreTooFew() {
    assertThat(withEqualTasks(40).measurement().hasEnoughTasks()).isFalse();
  }

  @Test
  void theBatchesOfAStreamAreComparedWithEachOther() {
    Experiment experiment = new Experiment();
    for (int batch = 0; batch < 100; batch++) {
      boolean control = batch % 10 == 0;
      Map<String, Object> trial =
          Map.of("control", control, "warmMillis", 900, "work", 99, "stream", "s");
      String line =
          Reports.lineWith(
              Reports.fast(batch, 99),
              "path",
              "file:/sink",
              "trial",
              trial,
              "cpuMillis",
              control ? 300 : 100);
      experiment.add(TaskReport.parse(line).orElseThrow());
    }

    assertThat(experiment.measurement().saved()).isEqualTo(90 * 200);
  }

  private static Experiment withEqualTasks(int tasks) {
    Experiment experiment = new Experiment();
    for (int task = 0; task < tasks; task++) {
      experiment.add(Reports.trial(0, task % 10 == 0, WARM, 1000, 200));
    }
    return experiment;
  }
}
