package io.rowview.engine.format.orc.tree;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.orc.impl.IntegerWriter;

/**
 * Decimals of up to 18 digits, from unscaled longs. Each is stored as Hive normalises it: without
 * zeros at the end of its fraction, and with the scale that is then left.
 */
public final class DecimalLeaf extends LeafTreeWriter {
  private final OutputStream digitStream;
  private final IntegerWriter scaleWriter;
  private final int scale;
  private final ByteChunk chunk;

  public DecimalLeaf(
      ColumnParts column,
      OutputStream digitStream,
      IntegerWriter scaleWriter,
      int scale,
      ByteChunk chunk) {
    super(column);
    this.digitStream = digitStream;
    this.scaleWriter = scaleWriter;
    this.scale = scale;
    this.chunk = chunk;
  }

  @Override
  void writeValues(ColumnVector vector, int from, int to) throws IOException {
    long[] values = ((LongColumnVector) vector).vector;
    boolean[] isNull = vector.isNull;
    for (int i = from; i < to; i++) {
      if (!isNull[i]) {
        long digits = values[i];
        int scaleLeft = scale;
        while (scaleLeft > 0 && digits % 10 == 0) {
          digits /= 10;
          scaleLeft--;
        }
        chunk.putVarint(ByteChunk.zigzag(digits));
        chunk.makeRoom(digitStream);
        scaleWriter.write(scaleLeft);
        statistics.updateDecimal64(values[i], scale);
      }
    }
    chunk.drainTo(digitStream);
  }
}
