package io.rowview.engine.format.orc.fill;

import io.rowview.engine.column.Column;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.spark.sql.catalyst.util.RebaseDateTime;

/** Timestamps, as a {@code java.sql.Timestamp} has them: hybrid calendar, the JVM's zone. */
final class TimestampFiller extends Filler<TimestampColumnVector> {

  TimestampFiller(int size) {
    super(new TimestampColumnVector(size));
  }

  @Override
  void copy(Column column, int[] positions, int count, int at, boolean someAbsent) {
    long[] values = column.values;
    for (int i = 0; i < count; i++) {
      if (positions[i] != ABSENT) {
        long micros = RebaseDateTime.rebaseGregorianToJulianMicros(values[positions[i]]);
        vector.time[at + i] = Math.floorDiv(micros, 1000);
        vector.nanos[at + i] = Math.floorMod(micros, 1_000_000) * 1000;
      }
    }
  }
}
