package io.rowview.orc.tree;

import io.rowview.column.Memory;
import io.rowview.host.Private;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Field;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.orc.impl.Dictionary;
import org.apache.orc.impl.DynamicIntArray;
import org.apache.orc.impl.IntegerWriter;
import org.apache.orc.impl.writer.StringBaseTreeWriter;
import org.apache.orc.impl.writer.TreeWriterBase;

/** Strings. The statistics are shown only those values that could move a bound. */
final class StringLeaf extends Leaf {
  private static final Field USES_DICTIONARY =
      Private.field(StringBaseTreeWriter.class, "useDictionaryEncoding");
  private static final Field TOTAL_LENGTH =
      Private.field(
          Private.type("org.apache.orc.impl.ColumnStatisticsImpl$StringStatisticsImpl"), "sum");

  /** ORC cuts a longer bound short, after which the order of values can matter. */
  private static final int LONGEST_BOUND = 1024;

  private final Dictionary dictionary;
  private final DynamicIntArray ids;
  private final OutputStream text;
  private final IntegerWriter lengths;

  /** Counts the entries of the row index, from 1. */
  private int indexEntry = 1;

  /** By dictionary id, the last index entry whose statistics have seen the value. */
  private int[] seenIn = {};

  /** The first eight bytes of the bounds, as longs of the same order. */
  private long lowestHead = Long.MAX_VALUE;

  private long highestHead = Long.MIN_VALUE;
  private boolean boundsMayBeCut;
  private long totalLength;

  StringLeaf(TreeWriterBase stock) {
    super(stock);
    dictionary = (Dictionary) Private.get(stock, "dictionary");
    ids = (DynamicIntArray) Private.get(stock, "rows");
    text = (OutputStream) Private.get(stock, "directStreamOutput");
    lengths = (IntegerWriter) Private.get(stock, "lengthOutput");
  }

  @Override
  void writeValues(ColumnVector vector, int from, int to) throws IOException {
    if ((boolean) Private.get(USES_DICTIONARY, stock)) {
      writeIds((BytesColumnVector) vector, from, to);
    } else {
      writeText((BytesColumnVector) vector, from, to);
    }
  }

  @Override
  public void createRowIndexEntry() throws IOException {
    Private.set(TOTAL_LENGTH, statistics, totalLength);
    super.createRowIndexEntry();
    indexEntry++;
    lowestHead = Long.MAX_VALUE;
    highestHead = Long.MIN_VALUE;
    boundsMayBeCut = false;
    totalLength = 0;
  }

  @Override
  public void writeStripe(int requiredIndexEntries) throws IOException {
    super.writeStripe(requiredIndexEntries);
    seenIn = new int[0];
  }

  private void writeIds(BytesColumnVector vector, int from, int to) {
    for (int i = from; i < to; i++) {
      if (!vector.isNull[i]) {
        int id = dictionary.add(vector.vector[i], vector.start[i], vector.length[i]);
        ids.add(id);
        totalLength += vector.length[i];
        if (id >= seenIn.length) {
          seenIn = Memory.atLeast(seenIn, id + 1);
        }
        if (seenIn[id] != indexEntry || boundsMayBeCut) {
          seenIn[id] = indexEntry;
          updateBounds(vector.vector[i], vector.start[i], vector.length[i]);
        }
      }
    }
  }

  /** Values that lie end to end go to the stream together. */
  private void writeText(BytesColumnVector vector, int from, int to) throws IOException {
    byte[] page = null;
    int start = 0;
    int end = 0;
    for (int i = from; i < to; i++) {
      if (!vector.isNull[i]) {
        if (vector.vector[i] != page || vector.start[i] != end) {
          if (page != null) {
            text.write(page, start, end - start);
          }
          page = vector.vector[i];
          start = vector.start[i];
          end = start;
        }
        int length = vector.length[i];
        updateBounds(vector.vector[i], end, length);
        lengths.write(length);
        totalLength += length;
        end += length;
      }
    }
    if (page != null) {
      text.write(page, start, end - start);
    }
  }

  private void updateBounds(byte[] bytes, int start, int length) {
    long head = Long.reverseBytes(Memory.head(bytes, start, length)) ^ Long.MIN_VALUE;
    if (head <= lowestHead || head >= highestHead || length > LONGEST_BOUND || boundsMayBeCut) {
      statistics.updateString(bytes, start, length, 0);
      lowestHead = Math.min(lowestHead, head);
      highestHead = Math.max(highestHead, head);
      boundsMayBeCut |= length > LONGEST_BOUND;
    }
  }
}
