package io.rowview.engine.write.input;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.testing.FakeSource;
import io.rowview.engine.testing.FakeWrite;
import io.rowview.engine.testing.InTask;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.junit.jupiter.api.Test;

class WritePlannerTest {
  private final FakeWrite write = new FakeWrite();
  private final List<InternalRow> rows = FakeWrite.rows(1, 1, 2);

  @Test
  void writesTheColumnsThatTheSourceFinds() {
    InTask.run(() -> assertThat(writeAll()).isTrue());
    assertThat(write.closedFiles)
        .isEqualTo(Map.of("0000 k=1", List.of(0L, 1L), "0001 k=2", List.of(2L)));
  }

  @Test
  void asksForRowsWithViewsOff() {
    try (InTask task = new InTask(Map.of("spark.rowview.disable", "views"))) {
      assertThat(writeAll()).isFalse();
    }
    assertThat(write.countedRows).isEqualTo(3);
  }

  @Test
  void leavesTheInputOfConcurrentWritersAlone() {
    InTask.run(
        () -> {
          WritePlanner planner = new WritePlanner(InTask.write(), write, true);
          assertThat(planner.sorts()).isEmpty();
          assertThat(planner.takesBatches()).isFalse();
        });
  }

  @Test
  void takesNoBatchesForAnUnknownFormat() {
    write.knownFormat = false;
    InTask.run(
        () -> assertThat(new WritePlanner(InTask.write(), write, false).takesBatches()).isFalse());
  }

  /** Returns whether the rows reached their files as columns. */
  private boolean writeAll() {
    new WritePlanner(InTask.write(), write, false).writeAll(new FakeSource(rows), write);
    return InTask.task().counters().keptBatches();
  }
}
