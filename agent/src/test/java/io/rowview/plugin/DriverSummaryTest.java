package io.rowview.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import com.codahale.metrics.MetricRegistry;
import io.rowview.Reports;
import io.rowview.summary.Writes;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DriverSummaryTest {
  @Test
  void sumsUpEachOfTwoConcurrentWritesOnce() {
    Writes writes = new Writes();
    writes.add(Reports.fast(1, 1000));
    writes.add(Reports.fast(2, 7));
    writes.add(Reports.failed(1, 500));
    writes.add(Reports.declined(1, 500, "retry: attempt 3 runs stock"));

    assertThat(writes.finish(1, false).orElseThrow().line())
        .startsWith("wrote file:/table1: 1,500 rows in 2 files, 2 tasks.")
        .contains(
            "took 1.5 s of CPU time, and rowview saved an estimated 3.0 s.",
            "In 1 task, rowview sped up the passing of columns to the writer and Parquet encoding",
            "In 1 task, Spark's own code did everything",
            "(retry: attempt 3 runs stock)",
            "Not counted: 1 failed or killed attempt.");
    assertThat(writes.finish(1, false)).isEmpty();
    assertThat(writes.finish(2, true).orElseThrow().line())
        .startsWith("stage 2 failed while it wrote file:/table2: 7 rows");
  }

  @Test
  void givesEachCauseOnceAndNoneThatCostNoRows() {
    String retry = "retry: attempt 3 runs stock";
    Writes writes = new Writes();
    writes.add(Reports.declined(1, 500, Map.of("group", retry, "parquet", retry)));
    writes.add(Reports.declined(1, 0, Map.of("views", "small-task: no batch")));

    assertThat(writes.finish(1, false).orElseThrow().line())
        .contains("Spark's own code did sorting and Parquet encoding for 500 rows (100.0%)")
        .containsOnlyOnce(retry)
        .doesNotContain("small-task");
  }

  @Test
  void forgetsTasksThatOutliveTheirStages() {
    Writes writes = new Writes();
    IntStream.range(0, 5000).forEach(stage -> writes.add(Reports.failed(stage, 1)));

    assertThat(writes.finish(0, false)).isEmpty();
    assertThat(writes.finish(4999, false)).isPresent();
  }

  @Test
  void namesAFleetWithoutTheAgentInOneWarning() {
    Absentees absentees = new Absentees();
    IntStream.range(0, 500).forEach(id -> absentees.add(String.valueOf(id), "no flag"));

    assertThat(absentees.takeWarnings())
        .singleElement()
        .asString()
        .contains("agent: 0, 1, 2", "19 and 480 more", "no flag");
    assertThat(absentees.takeWarnings()).isEmpty();
  }

  @Test
  void countsRowsByPatchAndTasksByReason() {
    MetricRegistry registry = new MetricRegistry();
    Counters counters = new Counters();
    counters.registerWith(registry);

    counters.add(Reports.fast(0, 1000));
    counters.add(Reports.declined(0, 30, "v2-pages: parquet.writer.version"));
    counters.add(Reports.declined(0, 4, "code-of-a-later-version: x"));
    counters.add(Reports.failed(0, 200));

    assertThat(registry.getCounters().entrySet())
        .filteredOn(counter -> counter.getValue().getCount() > 0)
        .map(counter -> counter.getKey() + "=" + counter.getValue().getCount())
        .containsExactlyInAnyOrder(
            "tasks=3",
            "failedTasks=1",
            "files=3",
            "bytes=300",
            "rows=1034",
            "rows.views=1000",
            "rows.parquet=1000",
            "rows.stock=34",
            "rows.stockEncoder=34",
            "cpuMillis=1034",
            "estimatedSavingMillis=3000",
            "declined.v2-pages=1");
  }
}
