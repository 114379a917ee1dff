package io.rowview.orc.tree;

import io.rowview.host.Private;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.impl.writer.TreeWriterBase;

/** Floats and doubles, with every NaN stored as the canonical one. */
final class FloatingLeaf extends Leaf {
  private final OutputStream stream;
  private final int width;
  private final ByteChunk chunk;

  FloatingLeaf(TreeWriterBase stock, int width, ByteChunk chunk) {
    super(stock);
    this.stream = (OutputStream) Private.get(stock, "stream");
    this.width = width;
    this.chunk = chunk;
  }

  @Override
  void writeValues(ColumnVector vector, int from, int to) throws IOException {
    double[] values = ((DoubleColumnVector) vector).vector;
    boolean[] isNull = vector.isNull;
    for (int i = from; i < to; i++) {
      if (!isNull[i]) {
        double value = values[i];
        chunk.putLittleEndian(
            width == Float.BYTES
                ? Float.floatToIntBits((float) value)
                : Double.doubleToLongBits(value),
            width);
        chunk.makeRoom(stream);
        statistics.updateDouble(value);
      }
    }
    chunk.drainTo(stream);
  }
}
