package io.rowview.engine.format.orc.tree;

import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.orc.impl.IntegerWriter;

/** Shorts, ints and longs. */
public final class IntegerLeaf extends LeafTreeWriter {
  private final IntegerWriter writer;

  public IntegerLeaf(ColumnParts column, IntegerWriter writer) {
    super(column);
    this.writer = writer;
  }

  @Override
  void writeValues(ColumnVector vector, int from, int to) throws IOException {
    long[] values = ((LongColumnVector) vector).vector;
    boolean[] isNull = vector.isNull;
    for (int i = from; i < to; i++) {
      if (!isNull[i]) {
        writer.write(values[i]);
        statistics.updateInteger(values[i], 1);
      }
    }
  }
}
