package io.rowview.engine.verify;

import static io.rowview.engine.testing.FakeWrite.pairs;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.source.ReadRequest;
import io.rowview.engine.source.Source;
import io.rowview.engine.testing.Catalyst;
import io.rowview.engine.testing.FakeFile;
import io.rowview.engine.testing.FakeSort;
import io.rowview.engine.testing.FakeSource;
import io.rowview.engine.testing.FakeWrite;
import io.rowview.engine.testing.InTask;
import io.rowview.engine.write.input.SortReplacer;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.junit.jupiter.api.Test;

/** The checks of a sort's output, and of the rows that a table format routes by itself. */
class InputCheckTest extends Verified {
  private static final List<InternalRow> UNSORTED = pairs(2, 20, 1, 10, 1, 11);
  private static final List<InternalRow> SORTED = pairs(1, 10, 1, 11, 2, 20);
  private static final List<InternalRow> TIES_SWAPPED = pairs(1, 11, 1, 10, 2, 20);
  private static final String OTHER_VALUES = "column v has other values, or another order";

  @Test
  void passesARightSortWhetherItIsDrainedOrPulled() {
    SortReplacer sorts = SortReplacer.keepingOrder(InTask.write());
    assertThat(drain(sorts.replace(FakeSort.byKey(new FakeSource(UNSORTED))))).isEqualTo(SORTED);
    assertThat(Catalyst.pull(sorts.replace(FakeSort.byKey(new FakeSource(UNSORTED))).rows()))
        .isEqualTo(SORTED);
  }

  @Test
  void catchesTiesInAnotherOrderWhetherTheSortIsDrainedOrPulled() {
    assertCatchesInInput(() -> drain(sortedInto(TIES_SWAPPED, false)), OTHER_VALUES);
    assertCatchesInInput(() -> Catalyst.pull(sortedInto(TIES_SWAPPED, false).rows()), OTHER_VALUES);
  }

  @Test
  void takesTiesInAnyOrderOnceTheSortHasSpilled() {
    assertThat(drain(sortedInto(TIES_SWAPPED, true))).isEqualTo(TIES_SWAPPED);
  }

  @Test
  void catchesKeysInAnotherOrderEvenOnceTheSortHasSpilled() {
    assertCatchesInInput(() -> drain(sortedInto(UNSORTED, true)), "its keys are in another order");
  }

  @Test
  void catchesValuesThatHaveChangedRowsEvenOnceTheSortHasSpilled() {
    assertCatchesInInput(
        () -> drain(sortedInto(pairs(1, 10, 1, 20, 2, 11), true)),
        "its columns are joined into other rows");
  }

  @Test
  void catchesASortThatLosesRows() {
    assertCatchesInInput(sortedInto(List.of(), false).rows()::hasNext, "it has 0 rows, not 3");
  }

  @Test
  void passesSparksOwnRowsToATableFormat() {
    assertThat(drain(forTable(SORTED))).isEqualTo(SORTED);
  }

  @Test
  void catchesOtherRowsOnTheirWayToATableFormat() {
    assertCatchesInInput(() -> drain(forTable(TIES_SWAPPED)), OTHER_VALUES);
    assertCatchesInInput(() -> drain(forTable(SORTED.subList(0, 2))), "it has 2 rows, not 3");
  }

  private Source forTable(List<InternalRow> inColumns) {
    return decorators.drained(new FakeSource(SORTED, inColumns), FakeWrite.SCHEMA);
  }

  /** A stand-in for the sort that reads its input, and then gives these rows. */
  private Source sortedInto(List<InternalRow> output, boolean spills) {
    return decorators.sorted(
        FakeSort.byKey(new FakeSource(UNSORTED)),
        input -> {
          if (spills) {
            spill();
          }
          input.drain(requestFor(new FakeFile(FakeWrite.SCHEMA)));
          return new FakeSource(output);
        });
  }

  private static List<InternalRow> drain(Source source) {
    FakeFile file = new FakeFile(FakeWrite.SCHEMA);
    source.drain(requestFor(file));
    assertThat(file.rowsInColumns).isEqualTo(file.rows.size());
    return file.rows;
  }

  private static ReadRequest requestFor(RowSink sink) {
    return new ReadRequest(InTask.task(), true, FakeWrite.SCHEMA, sink);
  }
}
