package io.rowview.engine.write.route;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import io.rowview.engine.read.VectorLayouts;
import io.rowview.engine.testing.Batches;
import io.rowview.engine.testing.FakeWrite;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.testing.RandomData;
import io.rowview.engine.view.PrunedRow;
import io.rowview.engine.write.statistics.TaskStatistics;
import io.rowview.runtime.Reason;
import io.rowview.runtime.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class RouterTest {
  @Property(tries = 60, seed = "1", shrinking = ShrinkingMode.OFF)
  void cutsFilesAtEachNewKeyAndAtTheLimitOfRows(@ForAll long seed) {
    RandomData data = new RandomData(seed);
    int[] keys = data.random().ints(data.oneOf(0, 1, 900), 0, 5).sorted().toArray();
    FakeWrite write = new FakeWrite();
    write.maxRows = data.oneOf(7L, 100L, Long.MAX_VALUE);
    try (InTask task = new InTask(Map.of("spark.rowview.writers", data.oneOf("1", "3")))) {
      Router router = new Router(InTask.write(), write, write);
      RowSink sink = KeyChanges.before(router, write);
      router.start();
      if (data.random().nextBoolean()) {
        FakeWrite.rows(keys).forEach(sink::write);
      } else {
        Batches.feed(FakeWrite.SCHEMA, FakeWrite.rows(keys), data, VectorLayouts.NONE, sink);
      }
      router.finish();
    }
    assertThat(write.closedFiles).isEqualTo(filesOf(keys, write.maxRows));
    assertThat(write.reportedFiles).containsExactlyInAnyOrderElementsOf(write.closedFiles.keySet());
    assertThat(write.countedRows).isEqualTo(keys.length);
  }

  @Example
  void givesSparksOwnRoutingAViewOfTheDataColumns() {
    FakeWrite write = new FakeWrite();
    InTask.run(
        () -> {
          PrunedFiles.File file =
              new PrunedFiles(
                      InTask.write(),
                      write,
                      write.context(),
                      new TaskStatistics(
                          InTask.task(), Shape.of(write.dataSchema()).orElseThrow(), List.of()),
                      row -> fail("a view serves"))
                  .over(write.open("file"))
                  .orElseThrow();
          FakeWrite.rows(5, 5)
              .forEach(row -> assertThat(file.writeDataOf(row)).isInstanceOf(PrunedRow.class));
          file.close();
        });
    assertThat(write.closedFiles).isEqualTo(Map.of("file", List.of(0L, 1L)));
  }

  @Example
  void anUnknownFormatGetsNoViews() {
    FakeWrite write = new FakeWrite();
    write.knownFormat = false;
    InTask.run(
        () ->
            assertThat(ViewEligibility.refusal(InTask.write(), write).map(Refusal::reason))
                .contains(Reason.UNKNOWN_CONSUMER));
  }

  private static Map<String, List<Long>> filesOf(int[] keys, long maxRows) {
    Map<String, List<Long>> files = new TreeMap<>();
    List<Long> file = List.of();
    for (int row = 0; row < keys.length; row++) {
      if (row == 0 || keys[row] != keys[row - 1] || file.size() == maxRows) {
        file = new ArrayList<>();
        files.put("%04d k=%d".formatted(files.size(), keys[row]), file);
      }
      file.add((long) row);
    }
    return files;
  }
}
