package io.rowview.engine.format.orc.tree;

import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.orc.impl.IntegerWriter;

/** Dates. */
public final class DateLeaf extends LeafTreeWriter {
  private final IntegerWriter writer;
  private final boolean proleptic;

  public DateLeaf(ColumnParts column, IntegerWriter writer, boolean proleptic) {
    super(column);
    this.writer = writer;
    this.proleptic = proleptic;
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
