package io.rowview.engine.format.parquet.values;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RawArrays;
import io.rowview.engine.memory.Budget;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.io.api.Binary;

/** Decimals of 9 to 16 big-endian bytes. Format version 1 gives them no dictionary. */
final class WideDecimalValues extends PageValues {
  private final int width;
  private long leastHigh;
  private long leastLow;
  private long greatestHigh;
  private long greatestLow;

  WideDecimalValues(int width, Scratch scratch, Budget budget) {
    super(scratch, budget);
    this.width = width;
  }

  @Override
  void addBlock(Column column, int from, int to) {
    long[] highs = column.highs;
    long[] lows = column.values;
    if (count == 0) {
      leastHigh = highs[from];
      greatestHigh = highs[from];
      leastLow = lows[from];
      greatestLow = lows[from];
    }
    int at = place((to - from) * width);
    byte[] slab = plain.slab();

    for (int i = from; i < to; i++, at += width) {
      long high = highs[i];
      long low = lows[i];
      put(high, low, slab, at);
      if (isLess(high, low, leastHigh, leastLow)) {
        leastHigh = high;
        leastLow = low;
      } else if (isLess(greatestHigh, greatestLow, high, low)) {
        greatestHigh = high;
        greatestLow = low;
      }
      handOn(at, width);
    }
    count += to - from;
  }

  @Override
  BytesInput encode() {
    return fixedWidthPage(width, false);
  }

  @Override
  List<?> bounds() {
    return List.of(binary(leastHigh, leastLow), binary(greatestHigh, greatestLow));
  }

  private Binary binary(long high, long low) {
    byte[] bytes = new byte[width];
    put(high, low, bytes, 0);
    return Binary.fromConstantByteArray(bytes);
  }

  private void put(long high, long low, byte[] bytes, int at) {
    RawArrays.putLong(bytes, at, Long.reverseBytes(high << ((16 - width) << 3)));
    RawArrays.putLong(bytes, at + width - Long.BYTES, Long.reverseBytes(low));
  }

  private static boolean isLess(long high, long low, long otherHigh, long otherLow) {
    return high < otherHigh || (high == otherHigh && Long.compareUnsigned(low, otherLow) < 0);
  }
}
