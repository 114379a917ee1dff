package io.rowview.bench.writes;

import java.util.List;
import java.util.Optional;

/** All results of a comparison, by workload and arm. Stock has one for every workload. */
record Results(List<Result> all) {
  List<Result> stock() {
    return all.stream().filter(result -> result.arm() == Arm.STOCK).toList();
  }

  /** The arms that were measured, stock aside. */
  List<Arm> rivals() {
    return all.stream()
        .map(Result::arm)
        .filter(arm -> arm != Arm.STOCK)
        .distinct()
        .sorted()
        .toList();
  }

  Optional<Result> of(Arm arm, Workload workload) {
    return all.stream().filter(r -> r.arm() == arm && r.workload().equals(workload)).findFirst();
  }
}
