package io.rowview.engine.format.orc.tree;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;

/** Floats and doubles, with every NaN stored as the canonical one. */
public final class FloatingLeaf extends LeafTreeWriter {
  private final OutputStream stream;
  private final int width;
  private final ByteChunk chunk;

  public FloatingLeaf(ColumnParts column, OutputStream stream, int width, ByteChunk chunk) {
    super(column);
    this.stream = stream;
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
