package io.rowview.orc.tree;

import io.rowview.host.Private;
import java.io.IOException;
import java.lang.reflect.Field;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.orc.impl.BitFieldWriter;
import org.apache.orc.impl.ColumnStatisticsImpl;
import org.apache.orc.impl.RunLengthByteWriter;
import org.apache.orc.impl.writer.TreeWriterBase;

/** Writes a column's stream of which values are present, a byte at a time where it can. */
final class Presence {
  private static final Field BITS = Private.field(TreeWriterBase.class, "isPresent");
  private static final Field FOUND_NULLS = Private.field(TreeWriterBase.class, "foundNulls");
  private static final Field BYTES = Private.field(BitFieldWriter.class, "output");

  private final TreeWriterBase stock;
  private final ColumnStatisticsImpl statistics;
  private final BitFieldWriter bits;
  private final RunLengthByteWriter bytes;

  /** The bits that {@link #bits} holds back until they make a byte. */
  private int heldBits;

  Presence(TreeWriterBase stock, ColumnStatisticsImpl statistics) {
    this.stock = stock;
    this.statistics = statistics;
    this.bits = (BitFieldWriter) Private.get(BITS, stock);
    this.bytes = (RunLengthByteWriter) Private.get(BYTES, bits);
  }

  void write(ColumnVector vector, int from, int to) throws IOException {
    boolean[] isNull = vector.isNull;
    int wholeFrom = Math.min(to, from + (-heldBits & 7));
    int wholeTo = to - ((to - wholeFrom) & 7);
    int nulls = writeBits(isNull, from, wholeFrom);
    for (int at = wholeFrom; at < wholeTo; at += Byte.SIZE) {
      int absent = 0;
      if (!vector.noNulls) {
        for (int i = 0; i < Byte.SIZE; i++) {
          absent = absent << 1 | (isNull[at + i] ? 1 : 0);
        }
        nulls += Integer.bitCount(absent);
      }
      bytes.write((byte) ~absent);
    }
    nulls += writeBits(isNull, wholeTo, to);
    heldBits = (heldBits + to - from) & 7;
    statistics.increment(to - from - nulls);
    if (nulls > 0) {
      statistics.setNull();
      Private.set(FOUND_NULLS, stock, true);
    }
  }

  void flushed() {
    heldBits = 0;
  }

  private int writeBits(boolean[] isNull, int from, int to) throws IOException {
    int nulls = 0;
    for (int i = from; i < to; i++) {
      bits.write(isNull[i] ? 0 : 1);
      nulls += isNull[i] ? 1 : 0;
    }
    return nulls;
  }
}
