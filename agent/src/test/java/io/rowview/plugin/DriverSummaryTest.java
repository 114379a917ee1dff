package io.rowview.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import com.codahale.metrics.MetricRegistry;
import io.rowview.Reports;
import io.rowview.summary.OpenQueries;
import io.rowview.summary.Sentences;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DriverSummaryTest {
  private final List<String> lines = new ArrayList<>();
  private final OpenQueries queries =
      new OpenQueries(task -> "", write -> lines.add(Sentences.forLog(write)));

  @Test
  void givesOneShortLineForEachWriteOnceItsQueryHasEnded() {
    queries.stageSubmitted("app", 1, 10, 10);
    queries.stageSubmitted("app", 2, 12, 11);
    queries.add(Reports.fast(1, 1000));
    queries.add(Reports.fast(2, 7));
    queries.add(Reports.failed(1, 500));
    queries.add(Reports.declined(1, 500, "not-pass-through: nobody can change this"));
    queries.stageCompleted("app", 1, "");
    queries.stageCompleted("app", 2, "");
    queries.queryEnded("app", 12, false);
    assertThat(lines).isEmpty();

    queries.queryEnded("app", 10, false);
    queries.queryEnded("app", 11, true);

    assertThat(lines)
        .containsExactly(
            "Wrote 1,500 rows in 2 files to file:/table1 in 1.5 s of CPU time. Saved 3.0 s, estimated.",
            "The write to file:/table2 failed.");
  }

  @Test
  void namesOnlyTheGreatestCauseThatCanBeChanged() {
    queries.add(Reports.declined(1, 500, "unsupported-setting: encoding" + "!".repeat(900)));
    queries.add(Reports.declined(1, 5, "retry: attempt 3 runs stock"));
    queries.stageCompleted("app", 1, "");

    assertThat(lines)
        .singleElement()
        .asString()
        .contains("(unsupported-setting: encoding")
        .doesNotContain("retry")
        .hasSizeLessThan(200);
  }

  @Test
  void holdsOnlySoManyStagesWhoseQueriesNeverEnd() {
    IntStream.range(0, 25_000).forEach(stage -> queries.add(Reports.fast(stage, 1)));

    assertThat(lines).hasSize(5000);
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
