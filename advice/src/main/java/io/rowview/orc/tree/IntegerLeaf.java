package io.rowview.orc.tree;

import io.rowview.host.Private;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.orc.impl.IntegerWriter;
import org.apache.orc.impl.writer.TreeWriterBase;

/** Shorts, ints and longs. */
final class IntegerLeaf extends Leaf {
  private final IntegerWriter writer;

  IntegerLeaf(TreeWriterBase stock) {
    super(stock);
    writer = (IntegerWriter) Private.get(stock, "writer");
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
