package io.rowview.engine.format.orc.fill;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;

/** Doubles, and floats, which ORC's vector holds as doubles. */
final class DoubleFiller extends Filler<DoubleColumnVector> {

  DoubleFiller(int size) {
    super(new DoubleColumnVector(size));
  }

  @Override
  void copy(Column column, int[] positions, int count, int at, boolean someAbsent) {
    long[] values = column.values;
    double[] target = vector.vector;
    boolean floats = column.shape.kind() == Kind.FLOAT;
    for (int i = 0; i < count; i++) {
      if (positions[i] != ABSENT) {
        long bits = values[positions[i]];
        target[at + i] = floats ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
      }
    }
  }
}
