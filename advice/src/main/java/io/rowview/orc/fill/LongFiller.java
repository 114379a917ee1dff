package io.rowview.orc.fill;

import io.rowview.column.Column;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;

/** Booleans, integers, intervals, times and timestamps without a zone. */
final class LongFiller extends Filler {
  private final LongColumnVector vector;

  LongFiller(int size) {
    vector = new LongColumnVector(size);
  }

  @Override
  ColumnVector vector() {
    return vector;
  }

  @Override
  void copy(Column column, int[] positions, int count, int at, boolean someAbsent) {
    long[] values = column.values;

    long[] target = vector.vector;
    for (int i = 0; i < count; i++) {
      if (positions[i] != ABSENT) {
        target[at + i] = values[positions[i]];
      }
    }
  }
}
