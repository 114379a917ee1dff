package io.rowview.engine.read;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import io.rowview.engine.view.RowView;
import io.rowview.engine.view.ValueHash;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;

/**
 * Compares what was read from the memory of another library's vector with what its getters give.
 * Such a library comes with the job, so the name of its class does not say how it holds values. A
 * column's first window in each {@linkplain RawVector#layout layout} is compared whole, and of each
 * later one a few moving positions and the last value.
 */
final class LayoutCheck {
  /** Not for the driver, which need not have this class. */
  static final class Misread extends RuntimeException {
    Misread(String message) {
      super(message);
    }
  }

  private static final int SAMPLES = 4;

  /** A window with fewer misread values says too little about those before it. */
  private static final int FEWEST_TELLING = 16;

  private static final ClassValue<AtomicBoolean> DISTRUSTED =
      new ClassValue<>() {
        @Override
        protected AtomicBoolean computeValue(Class<?> type) {
          return new AtomicBoolean();
        }
      };

  private final RowView view = new RowView();
  private final Set<Object> compared = new HashSet<>();
  private final Set<Object> sampled = new HashSet<>();
  private int windows;

  boolean trusts(ColumnVector vector) {
    return !DISTRUSTED.get(vector.getClass()).get();
  }

  /**
   * Whether the window may be written as it was read. If not, the getters read it, and all later
   * ones.
   *
   * @throws Misread if the fault is so rare that it may be in rows that are written already
   */
  boolean confirms(ColumnVector vector, RawVector raw, int from, int count, Column read) {
    if (vector instanceof WritableColumnVector) {
      return true;
    }
    ColumnarArray window = new ColumnarArray(vector, from, count);
    Column[] columns = {read};
    IntPredicate differs = position -> differs(window, columns, position);
    Object layout = raw.layout();
    int step = compared.contains(layout) ? Math.max(1, count / SAMPLES) : 1;
    IntStream lastValue =
        IntStream.iterate(count - 1, i -> i >= 0, i -> i - 1).filter(i -> !read.isNull(i)).limit(1);
    if (IntStream.iterate(windows++ % step, i -> i < count, i -> i + step).noneMatch(differs)
        && lastValue.noneMatch(differs)) {
      (step == 1 ? compared : sampled).add(layout);
      return true;
    }
    DISTRUSTED.get(vector.getClass()).set(true);
    // Earlier samples would have met a fault that spoils most values, so such a fault is new.
    long values = IntStream.range(0, count).filter(i -> !read.isNull(i)).count();
    if (sampled.contains(layout)
        && IntStream.range(0, count).filter(differs).count()
            < Math.max(FEWEST_TELLING, values / 2)) {
      throw new Misread(
          "rowview may have misread earlier rows of a "
              + vector.getClass().getName()
              + ", and from now on reads this class through its getters."
              + " Nothing has been committed.");
    }
    return false;
  }

  /** Spark does not ask for nulls where the schema allows none. */
  private boolean differs(ColumnarArray window, Column[] read, int position) {
    Shape shape = read[0].shape;
    return (shape.nullable() || !window.isNullAt(position))
        && ValueHash.of(shape, window, position) != ValueHash.of(shape, view.at(read, position), 0);
  }
}
