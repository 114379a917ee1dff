package io.rowview.parquet.values;

import io.rowview.column.Budget;
import io.rowview.column.Column;
import io.rowview.column.Memory;
import io.rowview.parquet.pieces.PageCutters;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.statistics.Statistics;

/** Booleans, a bit each. They have no dictionary, and never reach a bloom filter. */
final class BooleanValues extends PageValues {
  private long partial;
  private int trues;

  BooleanValues(Scratch scratch, Budget budget) {
    super(scratch, budget);
  }

  @Override
  void addBlock(Column column, int from, int to) {
    long[] values = column.values;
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
  BytesInput finishPage() {
    store(partial, (int) (getBufferedSize() - plain.size()));
    return plain.cut(PageCutters.piecesOfBooleans(count));
  }

  @Override
  void addBounds(Statistics<?> statistics) {
    statistics.updateStats(trues == count);
    statistics.updateStats(trues > 0);
  }

  @Override
  public long getBufferedSize() {
    return (count + 7L) >>> 3;
  }

  @Override
  public void reset() {
    super.reset();
    partial = 0;
    trues = 0;
  }

  private void store(long word, int length) {
    int at = plain.claim(length);
    Memory.putLong(plain.slab(), at, word);
    trues += Long.bitCount(word);
  }
}
