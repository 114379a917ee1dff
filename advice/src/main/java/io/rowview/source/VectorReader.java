package io.rowview.source;

import io.rowview.column.Column;
import io.rowview.column.Shape;
import io.rowview.host.RawVector;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.execution.vectorized.ConstantColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.jspecify.annotations.Nullable;

/** Reads one column of batches: in bulk where it can, and else through the vector's getters. */
final class VectorReader {
  private final Column inBulk;
  private final BulkReader bulkReader;
  private final Column appended;
  private final GetterReader getterReader = GetterReader.forVectors();

  VectorReader(Shape shape) {
    inBulk = new Column(shape);
    bulkReader = new BulkReader(inBulk);
    appended = new Column(shape);
  }

  /** The window's values from position 0 on, or nothing if they overrun the budget. */
  @Nullable Column read(ColumnVector vector, int from, int count, Budget budget) {
    long before = budget.left();
    Optional<RawVector> raw = RawVector.of(vector, inBulk.shape);
    if (raw.isPresent() && bulkReader.readRows(raw.get(), from, count, budget)) {
      return inBulk;
    }
    if (budget.left() < 0) {
      return null;
    }
    budget.reset(before);
    appended.clear();
    getterReader.resetWeight();
    ColumnarArray window = new ColumnarArray(vector, from, count);
    boolean constant =
        vector.getClass() == ConstantColumnVector.class && appended.children.length == 0;
    for (int i = 0; i < (constant ? 1 : count) && getterReader.weight() <= before; i++) {
      getterReader.append(appended, window, i);
    }
    if (constant) {
      repeatFirst(count);
    }
    return budget.spend(getterReader.weight()) ? appended : null;
  }

  private void repeatFirst(int count) {
    appended.reserve(count);
    Arrays.fill(appended.nulls, 0, count, appended.nulls[0]);
    for (long[] longs : List.of(appended.values, appended.highs)) {
      if (longs.length > 0) {
        Arrays.fill(longs, 0, count, longs[0]);
      }
    }
    for (int[] ints : List.of(appended.starts, appended.lengths)) {
      if (ints.length > 0) {
        Arrays.fill(ints, 0, count, ints[0]);
      }
    }
  }
}
