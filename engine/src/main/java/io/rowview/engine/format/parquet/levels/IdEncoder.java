package io.rowview.engine.format.parquet.levels;

import static io.rowview.engine.format.parquet.levels.HybridOutput.GROUP;

import io.rowview.engine.column.RawArrays;
import io.rowview.engine.format.parquet.pieces.PageCutter;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;

/** Encodes a whole page of dictionary ids: their bit width in a byte, then the hybrid. */
public final class IdEncoder {
  private static final int LARGEST_KEPT = 256 << 10;

  private final HybridOutput output = new HybridOutput();
  private final int[] group = new int[GROUP];
  private int inGroup;
  private int runId;
  private int runLength;
  private int width;

  public void begin(int dictionarySize) {
    width = Integer.SIZE - Integer.numberOfLeadingZeros(dictionarySize - 1);
    inGroup = 0;
    runLength = 0;
    output.reset();
  }

  /** Takes the page's next ids. */
  public void add(int[] ids, int count) {
    output.reserve(count + GROUP, width);
    int at = inGroup == 0 ? 0 : completeGroup(ids, count);
    if (runLength > 0) {
      at = extendRun(ids, at, count);
    }
    while (at <= count - GROUP) {
      if (isRun(ids, at)) {
        runId = ids[at];
        at = extendRun(ids, at, count);
      } else {
        pack(ids, at, width);
        at += GROUP;
      }
    }
    System.arraycopy(ids, at, group, inGroup, count - at);
    inGroup += count - at;
  }

  /** Returns the size of the page. */
  public int finish() {
    if (runLength > 0) {
      output.run(runId, runLength, width);
    } else if (inGroup > 0) {
      Arrays.fill(group, inGroup, GROUP, 0);
      pack(group, 0, width);
    }
    return 1 + output.size;
  }

  /** The finished page, which holds until the next is begun. */
  public BytesInput cut(PageCutter cutter) {
    BytesInput page =
        BytesInput.concat(BytesInput.from(new byte[] {(byte) width}), output.cut(width, cutter));
    if (output.bytes.length > LARGEST_KEPT) {
      output.bytes = new byte[0];
    }
    return page;
  }

  private int completeGroup(int[] ids, int count) {
    int taken = Math.min(count, GROUP - inGroup);
    System.arraycopy(ids, 0, group, inGroup, taken);
    inGroup = (inGroup + taken) % GROUP;
    if (inGroup == 0 && isRun(group, 0)) {
      runId = group[0];
      runLength = GROUP;
    } else if (inGroup == 0) {
      pack(group, 0, width);
    }
    return taken;
  }

  private int extendRun(int[] ids, int from, int count) {
    int id = runId;
    int end = from;
    while (end < count && ids[end] == id) {
      end++;
    }
    runLength += end - from;
    if (end < count) {
      output.run(id, runLength, width);
      runLength = 0;
    }
    return end;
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
      RawArrays.putLong(bytes, target, first | (second << (2 * width) << (2 * width)));
      RawArrays.putLong(bytes, target + Long.BYTES, second >>> (Long.SIZE - 4 * width));
      return;
    }
    long bits = 0;
    int held = 0;
    for (int i = 0; i < GROUP; i++) {
      bits |= (long) ids[at + i] << held;
      held += width;
      RawArrays.putLong(bytes, target, bits);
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
