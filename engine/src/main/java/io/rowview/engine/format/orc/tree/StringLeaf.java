package io.rowview.engine.format.orc.tree;

import io.rowview.engine.column.RawArrays;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.orc.impl.Dictionary;
import org.apache.orc.impl.IntegerWriter;

/** Strings. The statistics are shown only those values that could move a bound. */
public final class StringLeaf extends LeafTreeWriter {
  /** ORC cuts a longer bound short, after which the order of values can matter. */
  private static final int LONGEST_BOUND = 1024;

  private static final int MAX_PENDING = 1024;

  private final StringParts parts;
  private final Dictionary dictionary;

  /** ORC's hash table grows when it is next asked, even for a value that it has. */
  private final boolean skipsRepeats;

  private final StripeIds ids;
  private final OutputStream text;
  private final IntegerWriter lengths;

  /** Counts the entries of the row index, from 1. */
  private int indexEntry = 1;

  /** By dictionary id, the last index entry whose statistics have seen the value. */
  private int[] seenIn = {};

  /** By a vector's code, the dictionary id plus one, or 0 if that is not known yet. */
  private int[] idOfCode = {};

  private int codeGeneration;
  private int[] pending = {};

  /** The first eight bytes of the bounds, as longs of the same order. */
  private long lowestHead = Long.MAX_VALUE;

  private long highestHead = Long.MIN_VALUE;
  private boolean boundsMayBeCut;
  private long totalLength;

  public StringLeaf(ColumnParts column, StringParts parts) {
    super(column);
    this.parts = parts;
    dictionary = parts.dictionary();
    skipsRepeats = dictionary instanceof HashedDictionary;
    ids = parts.ids();
    text = parts.text();
    lengths = parts.lengths();
  }

  @Override
  void writeValues(ColumnVector vector, int from, int to) throws IOException {
    if (parts.usesDictionary().getAsBoolean()) {
      writeIds((CodedVector) vector, from, to);
    } else {
      writeText((BytesColumnVector) vector, from, to);
    }
  }

  @Override
  public void createRowIndexEntry() throws IOException {
    parts.totalLength().accept(totalLength);
    super.createRowIndexEntry();
    indexEntry++;
    lowestHead = Long.MAX_VALUE;
    highestHead = Long.MIN_VALUE;
    boundsMayBeCut = false;
    totalLength = 0;
  }

  @Override
  public void flushStreams() throws IOException {
    if (parts.hasWeighedDictionary().getAsBoolean() && parts.usesDictionary().getAsBoolean()) {
      ids.flush(dictionary);
    }
    super.flushStreams();
  }

  @Override
  public void writeStripe(int requiredIndexEntries) throws IOException {
    super.writeStripe(requiredIndexEntries);
    seenIn = new int[0];
    idOfCode = new int[0];
  }

  private void writeIds(CodedVector vector, int from, int to) {
    if (vector.generation != codeGeneration) {
      codeGeneration = vector.generation;
      idOfCode = new int[0];
    }
    pending = RawArrays.atLeast(pending, Math.min(to - from, MAX_PENDING));
    int count = 0;
    for (int i = from; i < to; i++) {
      if (!vector.isNull[i]) {
        int code = skipsRepeats ? vector.codes[i] : CodedVector.NONE;
        int id = code >= 0 && code < idOfCode.length ? idOfCode[code] - 1 : -1;
        if (id < 0) {
          id = lookUp(vector, i);
        }
        if (count == MAX_PENDING) {
          ids.add(pending, count);
          count = 0;
        }
        pending[count++] = id;
        totalLength += vector.length[i];
        if (seenIn[id] != indexEntry || boundsMayBeCut) {
          seenIn[id] = indexEntry;
          updateBounds(vector.vector[i], vector.start[i], vector.length[i]);
        }
      }
    }
    ids.add(pending, count);
  }

  private int lookUp(CodedVector vector, int at) {
    int id = dictionary.add(vector.vector[at], vector.start[at], vector.length[at]);
    if (id >= seenIn.length) {
      seenIn = RawArrays.atLeast(seenIn, id + 1);
    }
    int code = vector.codes[at];
    if (skipsRepeats && code != CodedVector.NONE) {
      idOfCode = RawArrays.atLeast(idOfCode, code + 1);
      idOfCode[code] = id + 1;
    }
    return id;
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
    long head = Long.reverseBytes(RawArrays.head(bytes, start, length)) ^ Long.MIN_VALUE;
    if (head <= lowestHead || head >= highestHead || length > LONGEST_BOUND || boundsMayBeCut) {
      statistics.updateString(bytes, start, length, 0);
      lowestHead = Math.min(lowestHead, head);
      highestHead = Math.max(highestHead, head);
      boundsMayBeCut |= length > LONGEST_BOUND;
    }
  }
}
