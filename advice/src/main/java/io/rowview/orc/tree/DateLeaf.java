package io.rowview.orc.tree;

import io.rowview.host.Private;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.orc.impl.IntegerWriter;
import org.apache.orc.impl.writer.TreeWriterBase;

/** Dates. */
final class DateLeaf extends Leaf {
  private final IntegerWriter writer;
  private final boolean proleptic;

  DateLeaf(TreeWriterBase stock) {
    super(stock);
    writer = (IntegerWriter) Private.get(stock, "writer");
    proleptic = (boolean) Private.get(stock, "useProleptic");
  }

  @Override
  void writeValues(ColumnVector vector, int from, int to) throws IOException {
    DateColumnVector dates = (DateColumnVector) vector;
    dates.changeCalendar(proleptic, true);
    long[] days = dates.vector;
    boolean[] isNull = vector.isNull;
    for (int i = from; i < to; i++) {
      if (!isNull[i]) {
        int day = (int) days[i];
        writer.write(day);
        statistics.updateDate(day);
      }
    }
  }
}
