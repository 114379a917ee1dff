package io.rowview.engine.write.input;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.read.VectorLayouts;
import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.source.Source;
import io.rowview.engine.testing.Batches;
import io.rowview.engine.testing.FakeWrite;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.testing.RandomData;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.sql.catalyst.InternalRow;
import org.junit.jupiter.api.Test;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;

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

  /** Returns whether the source was asked for columns. */
  private boolean writeAll() {
    AtomicBoolean columns = new AtomicBoolean();
    Source source =
        new Source() {
          private final Iterator<InternalRow> stock = CollectionConverters.asScala(rows.iterator());

          @Override
          public Iterator<InternalRow> rows() {
            return stock;
          }

          @Override
          public boolean mayGiveColumns() {
            return true;
          }

          @Override
          public void drain(ReadRequest request) {
            columns.set(request.takesColumns());
            if (request.takesColumns()) {
              request.inColumns(
                  sink ->
                      Batches.feed(
                          FakeWrite.SCHEMA, rows, new RandomData(1), VectorLayouts.NONE, sink));
            } else {
              request.writeAll(stock);
            }
          }
        };
    new WritePlanner(InTask.write(), write, false).writeAll(source, write);
    return columns.get();
  }
}
