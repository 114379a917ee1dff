package io.rowview.engine.format.orc.fill;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.column.Shape;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;

/** Decimals as ORC's own tree writer takes them, without stock's detour through BigDecimal. */
final class HiveDecimalFiller extends Filler<DecimalColumnVector> {
  private final boolean wide;
  private final HiveDecimalWritable decimal = new HiveDecimalWritable();
  private final byte[] bigEndian = new byte[2 * Long.BYTES];

  HiveDecimalFiller(int size, Shape shape) {
    super(new DecimalColumnVector(size, shape.precision(), shape.scale()));
    wide = shape.kind() == Kind.WIDE_DECIMAL;
  }

  @Override
  void copy(Column column, int[] positions, int count, int at, boolean someAbsent) {
    for (int i = 0; i < count; i++) {
      if (positions[i] != ABSENT) {
        long low = column.values[positions[i]];
        long high = wide ? column.highs[positions[i]] : low >> 63;
        if (high == low >> 63) {
          decimal.setFromLongAndScale(low, vector.scale);
        } else {
          RawArrays.putLong(bigEndian, 0, Long.reverseBytes(high));
          RawArrays.putLong(bigEndian, Long.BYTES, Long.reverseBytes(low));
          decimal.setFromBigIntegerBytesAndScale(bigEndian, vector.scale);
        }
        vector.set(at + i, decimal);
      }
    }
  }
}
