package io.rowview.engine.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.rowview.engine.read.VectorLayouts;
import io.rowview.engine.testing.Batches;
import io.rowview.engine.testing.FakeWrite;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.testing.RandomData;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.sql.catalyst.InternalRow;
import org.junit.jupiter.api.Test;
import scala.jdk.javaapi.CollectionConverters;

class SourcePlannerTest {
  private final FakeWrite write = new FakeWrite();
  private final List<InternalRow> rows = FakeWrite.rows(1, 1, 2);

  @Test
  void writesTheColumnsThatTheFeedFinds() {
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
          SourcePlanner planner = new SourcePlanner(InTask.task(), write, true);
          assertThat(planner.replaceSort(() -> fail("no sort is looked for"))).isEmpty();
          assertThat(planner.mayTakeBatches()).isFalse();
        });
  }

  @Test
  void takesNoBatchesForAnUnknownFormat() {
    write.knownFormat = false;
    InTask.run(
        () ->
            assertThat(new SourcePlanner(InTask.task(), write, false).mayTakeBatches()).isFalse());
  }

  /** Returns whether the feed was asked for columns. */
  private boolean writeAll() {
    AtomicBoolean columns = new AtomicBoolean();
    RowFeed feed =
        (input, reading) -> {
          columns.set(reading.takesColumns());
          if (reading.takesColumns()) {
            reading.inColumns(
                sink ->
                    Batches.feed(
                        FakeWrite.SCHEMA, rows, new RandomData(1), VectorLayouts.NONE, sink));
          } else {
            reading.writeAll(input);
          }
        };
    new SourcePlanner(InTask.task(), write, false)
        .inOrder(CollectionConverters.asScala(rows.iterator()), feed)
        .writeAll(write);
    return columns.get();
  }
}
