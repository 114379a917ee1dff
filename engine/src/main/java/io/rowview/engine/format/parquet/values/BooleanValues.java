package io.rowview.engine.format.parquet.values;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.format.parquet.pieces.PageCutters;
import io.rowview.engine.memory.Budget;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.values.ValuesWriter;

/** Booleans, a bit each or in runs. They have no dictionary, and never reach a bloom filter. */
final class BooleanValues extends PageValues {
  private long partial;
  private int trues;

  BooleanValues(Scratch scratch, Budget budget) {
    super(scratch, budget);
  }

  @Override
  void addBlock(Column column, int from, int to) {
    long[] values = column.values;
    ValuesWriter runs = delegate;
    if (runs != null) {
      for (int i = from; i < to; i++) {
        runs.writeBoolean(values[i] != 0);
        trues += (int) values[i];
      }
      count += to - from;
      return;
    }
    long word = partial;
    int bit = count;
    for (int i = from; i < to; i++) {
      word |= values[i] << bit;
      if ((++bit & (Long.SIZE - 1)) == 0) {
        store(word, Long.BYTES);
        word = 0;
      }
    }
    partial = word;
    count = bit;
  }

  @Override
  BytesInput encode() {
    if (delegate != null) {
      return delegate.getBytes();
    }
    store(partial, (int) (bufferedSize() - plain.size()));
    return plain.cut(PageCutters.piecesOfBooleans(count));
  }

  @Override
  List<?> bounds() {
    return List.of(trues == count, trues > 0);
  }

  @Override
  public long bufferedSize() {
    return delegate == null ? (count + 7L) >>> 3 : super.bufferedSize();
  }

  @Override
  public void startPage() {
    super.startPage();
    partial = 0;
    trues = 0;
  }

  private void store(long word, int length) {
    int at = plain.claim(length);
    RawArrays.putLong(plain.slab(), at, word);
    trues += Long.bitCount(word);
  }
}
