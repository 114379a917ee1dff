package io.rowview.engine.format.orc.fill;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import java.math.BigInteger;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;

/** Decimals of up to 18 digits as unscaled longs, for a tree writer that takes them so. */
final class UnscaledDecimalFiller extends Filler<LongColumnVector> {
  private final long limit;

  UnscaledDecimalFiller(int size, Shape shape) {
    super(new LongColumnVector(size));
    limit = BigInteger.TEN.pow(shape.precision()).longValueExact();
  }

  @Override
  void copy(Column column, int[] positions, int count, int at, boolean someAbsent) {
    long[] values = column.values;
    long[] target = vector.vector;
    for (int i = 0; i < count; i++) {
      if (positions[i] != ABSENT) {
        long unscaled = values[positions[i]];
        target[at + i] = unscaled;
        // Hive's decimal vector makes a null of a value with more digits than its type.
        if (unscaled >= limit || unscaled <= -limit) {
          vector.noNulls = false;
          vector.isNull[at + i] = true;
        }
      }
    }
  }
}
