package io.rowview.engine.verify;

import static io.rowview.engine.testing.FakeWrite.pairs;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.source.Source;
import io.rowview.engine.testing.FakeSort;
import io.rowview.engine.testing.FakeSource;
import io.rowview.engine.testing.FakeWrite;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.write.input.WritePlanner;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.junit.jupiter.api.Test;

/** Spark's own data writer routes the stock rows, and a fault is planted in the columns. */
class RouteCheckTest extends Verified {
  private static final List<InternalRow> STOCK = pairs(1, 10, 1, 11, 1, 12, 2, 20);
  private static final String OTHER_VALUES = "column v has other values, or another order";

  private final FakeWrite write = new FakeWrite();
  private final WritePlanner planner = new WritePlanner(InTask.write(), write, false);

  @Test
  void passesTheFilesThatSparkWouldWrite() {
    write.maxRows = 2;
    route(STOCK);
    assertThat(write.closedFiles.values())
        .containsExactly(List.of(10L, 11L), List.of(12L), List.of(20L));
  }

  @Test
  void catchesAnotherValue() {
    assertCatches(() -> route(pairs(1, 10, 1, 11, 1, 12, 2, 21)), "0001 k=2", OTHER_VALUES);
  }

  @Test
  void catchesAnotherOrder() {
    assertCatches(() -> route(pairs(1, 11, 1, 10, 1, 12, 2, 20)), "0000 k=1", OTHER_VALUES);
  }

  @Test
  void catchesALostRow() {
    assertCatches(() -> route(pairs(1, 10, 1, 11, 2, 20)), "0000 k=1", "it has 2 rows, not 3");
  }

  @Test
  void catchesAnotherFolder() {
    assertCatches(
        () -> route(pairs(1, 10, 1, 11, 1, 12, 3, 20)), "0001 k=3", "Spark has k=2/part.c000 here");
  }

  @Test
  void catchesAMissingFile() {
    assertCatches(() -> route(STOCK.subList(0, 3)), "k=2/part.c000", "the file is missing");
  }

  @Test
  void catchesAFurtherFile() {
    assertCatches(
        () -> route(pairs(1, 10, 1, 11, 1, 12, 2, 20, 3, 30)),
        "0002 k=3",
        "Spark has no further file");
  }

  @Test
  void takesAFoldersRowsInAnyOrderOnceASortHasSpilled() {
    write.maxRows = 2;
    write.beforeValue = value -> spill();
    route(pairs(1, 12, 1, 10, 1, 11, 2, 20));
    assertThat(write.closedFiles).hasSize(3);
  }

  @Test
  void catchesRowsThatChangeFoldersEvenOnceASortHasSpilled() {
    write.beforeValue = value -> spill();
    assertCatches(() -> route(pairs(1, 10, 1, 11, 1, 20, 2, 12)), "0000 k=1", OTHER_VALUES);
  }

  @Test
  void passesGroupsInTheOrderOfSparksSort() {
    List<InternalRow> unsorted = pairs(2, 20, 1, 11, 1, 10);
    planner.writeAll(grouped(unsorted, unsorted), write);
    assertThat(write.closedFiles.values()).containsExactly(List.of(11L, 10L), List.of(20L));
  }

  @Test
  void catchesARowInAnotherGroup() {
    Source grouped = grouped(pairs(2, 20, 1, 10), pairs(1, 20, 2, 10));
    assertCatches(() -> planner.writeAll(grouped, write), "0000 k=1", OTHER_VALUES);
  }

  /** Spark then makes no data writer that could route. */
  @Test
  void catchesAGroupingThatHasLostAllRows() {
    assertThat(grouped(List.of(), List.of()).rows().hasNext()).isFalse();
    assertCatches(
        grouped(STOCK, List.of()).rows()::hasNext, "k=1/part.c000", "the file is missing");
  }

  private void route(List<InternalRow> inColumns) {
    planner.writeAll(new FakeSource(STOCK, inColumns), write);
  }

  private Source grouped(List<InternalRow> stock, List<InternalRow> inColumns) {
    return planner.sorts().orElseThrow().replace(FakeSort.byKey(new FakeSource(stock, inColumns)));
  }
}
