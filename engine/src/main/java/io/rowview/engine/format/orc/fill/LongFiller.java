package io.rowview.engine.format.orc.fill;

import io.rowview.engine.column.Column;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;

/** Booleans, integers, intervals, times and timestamps without a zone. */
final class LongFiller extends Filler<LongColumnVector> {

  LongFiller(int size) {
    super(new LongColumnVector(size));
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
