package io.rowview.engine.format.orc.tree;

import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.orc.impl.BitFieldWriter;
import org.apache.orc.impl.ColumnStatisticsImpl;
import org.apache.orc.impl.RunLengthByteWriter;

/** Writes a column's stream of which values are present, a byte at a time where it can. */
final class Presence {
  private final Runnable noteNull;
  private final ColumnStatisticsImpl statistics;
  private final BitFieldWriter bits;
  private final RunLengthByteWriter bytes;

  /** The bits that {@link #bits} holds back until they make a byte. */
  private int heldBits;

  Presence(ColumnParts column) {
    this.noteNull = column.noteNull();
    this.statistics = column.statistics();
    this.bits = column.presentBits();
    this.bytes = column.presentBytes();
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
      noteNull.run();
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
