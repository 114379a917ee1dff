package io.rowview.bench.writes;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * How a workload is measured: the arms take turns, so that a slow minute of the machine slows them
 * all.
 *
 * @param warmSeconds each arm goes on warming up until it has run this long
 */
record Rounds(int warmups, double warmSeconds, int runs) {
  /** The first JVM is stock's. */
  List<Result> measure(Workload workload, List<ArmJvm> jvms) throws IOException {
    List<Result> results = new ArrayList<>();
    for (ArmJvm jvm : jvms) {
      warm(jvm, workload);
      results.add(new Result(jvm.arm(), workload, new ArrayList<>()));
    }
    for (int round = 0; round < runs; round++) {
      for (int i = 0; i < jvms.size(); i++) {
        Sample sample = jvms.get(i).run(workload);
        results.get(i).samples().add(sample);
        String stocks = results.get(0).samples().get(round).files();
        if (!sample.files().isEmpty() && !sample.files().equals(stocks)) {
          throw new IllegalStateException(
              jvms.get(i).arm() + " did not write stock's files for " + workload.label());
        }
      }
    }
    return results;
  }

  private void warm(ArmJvm jvm, Workload workload) throws IOException {
    double seconds = 0;
    for (int run = 0; run < warmups || seconds < warmSeconds; run++) {
      seconds += jvm.run(workload).wallSeconds();
    }
  }

  @Override
  public String toString() {
    return "median of %d rounds, after %d warm-ups%s"
        .formatted(runs, warmups, warmSeconds > 0 ? " and at least " + warmSeconds + " s" : "");
  }
}
