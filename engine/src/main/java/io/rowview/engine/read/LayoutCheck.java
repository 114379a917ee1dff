package io.rowview.engine.read;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import io.rowview.engine.view.RowView;
import io.rowview.engine.view.ValueHash;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;

/**
 * Compares what was read from the memory of another library's vector with what its getters give.
 * Such a library comes with the job, so the name of its class does not say how it holds values. The
 * first window of a column is compared whole, and a few moving positions of each later one.
 */
final class LayoutCheck {
  /** Not for the driver, which need not have this class. */
  static final class Misread extends RuntimeException {
    Misread(String message) {
      super(message);
    }
  }

  private static final int SAMPLES = 4;

  private static final ClassValue<AtomicBoolean> DISTRUSTED =
      new ClassValue<>() {
        @Override
        protected AtomicBoolean computeValue(Class<?> type) {
          return new AtomicBoolean();
        }
      };

  private final RowView view = new RowView();
  private int windows;

  boolean trusts(ColumnVector vector) {
    return !DISTRUSTED.get(vector.getClass()).get();
  }

  /** Fails the task where rows that were only sampled have been written already. */
  boolean confirms(ColumnVector vector, int from, int count, Column read) {
    if (vector instanceof WritableColumnVector) {
      return true;
    }
    ColumnarArray window = new ColumnarArray(vector, from, count);
    Column[] columns = {read};
    int step = windows == 0 ? 1 : Math.max(1, count / SAMPLES);
    for (int i = windows % step; i < count; i += step) {
      if (isComparable(read.shape, window, i)
          && ValueHash.of(read.shape, window, i)
              != ValueHash.of(read.shape, view.at(columns, i), 0)) {
        DISTRUSTED.get(vector.getClass()).set(true);
        if (windows > 1) {
          throw new Misread(
              "rowview has misread a "
                  + vector.getClass().getName()
                  + ", and from now on reads this class through its getters."
                  + " Nothing has been committed.");
        }
        return false;
      }
    }
    windows++;
    return true;
  }

  /** Spark does not ask for nulls where the schema allows none. */
  private static boolean isComparable(Shape shape, ColumnarArray window, int position) {
    return shape.nullable() || !window.isNullAt(position);
  }
}
