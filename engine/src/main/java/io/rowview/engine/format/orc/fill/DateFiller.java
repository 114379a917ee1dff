package io.rowview.engine.format.orc.fill;

import io.rowview.engine.column.Column;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.spark.sql.catalyst.util.RebaseDateTime;

/** Dates, which Spark always hands to ORC in the hybrid calendar. */
final class DateFiller extends Filler<DateColumnVector> {

  DateFiller(int size) {
    super(new DateColumnVector(size));
  }

  @Override
  void copy(Column column, int[] positions, int count, int at, boolean someAbsent) {
    long[] values = column.values;
    long[] target = vector.vector;
    int calendarsAgree = RebaseDateTime.lastSwitchGregorianDay();
    for (int i = 0; i < count; i++) {
      if (positions[i] != ABSENT) {
        int day = (int) values[positions[i]];
        target[at + i] =
            day >= calendarsAgree ? day : RebaseDateTime.rebaseGregorianToJulianDays(day);
      }
    }
  }
}
