package io.rowview.engine.verify;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowview.engine.column.Shape;
import io.rowview.engine.testing.Catalyst;
import io.rowview.engine.testing.FakeWrite;
import io.rowview.engine.view.PrunedRow;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.junit.jupiter.api.Test;

/** The checks of a scan's narrow rows, and of the views of a row's data columns. */
class RowChecksTest extends Verified {
  private static final InternalRow WHOLE = FakeWrite.pairs(1, 10).get(0);
  private static final Shape SHAPE = Shape.of(FakeWrite.SCHEMA).orElseThrow();

  @Test
  void givesTheCodeAboveAScanTheWholeRowIfTheNarrowOneHasAllThatItLooksAt() {
    assertThat(withoutV(() -> Set.of(0)).apply(WHOLE)).isSameAs(WHOLE);
  }

  @Test
  void catchesANarrowRowThatLacksAFieldWhichIsLookedAt() {
    assertCatchesInInput(
        () -> withoutV(() -> Set.of(0, 1)).apply(WHOLE),
        "a filter or an expression is given other values of the scan");
  }

  @Test
  void failsIfItCannotBeToldWhichFieldsAreLookedAt() {
    Supplier<Set<Integer>> unknown =
        () -> {
          throw new IllegalStateException("the stage does not compile");
        };
    assertCatchesInInput(() -> withoutV(unknown), "the stage does not compile");
  }

  @Test
  void passesAViewWithTheValuesOfSparksProjection() {
    InternalRow view = new PrunedRow(SHAPE, new int[] {0, 1}).of(WHOLE);
    assertThat(prunedInto(view)).isSameAs(view);
  }

  @Test
  void catchesAViewWithAnotherValueOrANull() {
    assertCatches(() -> prunedInto(Catalyst.row(1, 11L)), "file", "column v has other values");
    assertCatches(() -> prunedInto(Catalyst.row(null, 10L)), "file", "column k has other values");
  }

  private UnaryOperator<InternalRow> withoutV(Supplier<Set<Integer>> lookedAt) {
    return decorators.narrowing(
        FakeWrite.SCHEMA, row -> Catalyst.row(row.getInt(0), null), row -> row, lookedAt);
  }

  private InternalRow prunedInto(InternalRow view) {
    return decorators.pruning("file", SHAPE, whole -> view, whole -> whole).apply(WHOLE);
  }
}
