package io.rowview.parquet.levels;

import static io.rowview.parquet.levels.HybridOutput.GROUP;

import io.rowview.column.Memory;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;

/** Encodes a whole page of dictionary ids: their bit width in a byte, then the hybrid. */
public final class IdEncoder {
  private final HybridOutput output = new HybridOutput();
  private final int[] lastGroup = new int[GROUP];

  /** The result holds until the next call. */
  public BytesInput encode(int[] ids, int count, int dictionarySize) {
    int width = Integer.SIZE - Integer.numberOfLeadingZeros(dictionarySize - 1);
    output.reset(1);
    output.reserve(count, width);
    output.bytes[0] = (byte) width;
    int at = 0;
    while (at <= count - GROUP) {
      if (isRun(ids, at)) {
        int end = at + GROUP;
        while (end < count && ids[end] == ids[at]) {
          end++;
        }
        output.run(ids[at], end - at, width);
        at = end;
      } else {
        pack(ids, at, width);
        at += GROUP;
      }
    }
    if (at < count) {
      Arrays.fill(lastGroup, 0);
      System.arraycopy(ids, at, lastGroup, 0, count - at);
      pack(lastGroup, 0, width);
    }
    return BytesInput.from(output.bytes, 0, output.size);
  }

  private static boolean isRun(int[] ids, int at) {
    int id = ids[at];
    int early = (id ^ ids[at + 1]) | (id ^ ids[at + 2]) | (id ^ ids[at + 3]);
    int late = (id ^ ids[at + 4]) | (id ^ ids[at + 5]) | (id ^ ids[at + 6]) | (id ^ ids[at + 7]);
    return (early | late) == 0;
  }

  private void pack(int[] ids, int at, int width) {
    int target = output.group(width);
    byte[] bytes = output.bytes;
    if (width <= Short.SIZE) {
      long first = four(ids, at, width);
      long second = four(ids, at + 4, width);
      // Two shifts, since Java takes a shift by 64 as one by 0.
      Memory.putLong(bytes, target, first | (second << (2 * width) << (2 * width)));
      Memory.putLong(bytes, target + Long.BYTES, second >>> (Long.SIZE - 4 * width));
      return;
    }
    long bits = 0;
    int held = 0;
    for (int i = 0; i < GROUP; i++) {
      bits |= (long) ids[at + i] << held;
      held += width;
      Memory.putLong(bytes, target, bits);
      target += held >>> 3;
      bits >>>= held & ~7;
      held &= 7;
    }
  }

  private static long four(int[] ids, int at, int width) {
    long low = ids[at] | (long) ids[at + 1] << width;
    long high = ids[at + 2] | (long) ids[at + 3] << width;
    return low | (high << (2 * width));
  }
}
