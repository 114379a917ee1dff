package io.rowview.engine.format.parquet.levels;

import static io.rowview.engine.format.parquet.levels.HybridOutput.GROUP;

import io.rowview.engine.column.RawArrays;
import io.rowview.engine.format.parquet.pieces.PageCutter;
import io.rowview.engine.format.parquet.pieces.PageCutters;
import io.rowview.engine.memory.Budget;
import java.util.Arrays;
import java.util.Objects;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.values.ValuesWriter;
import org.jspecify.annotations.Nullable;

/**
 * One page's repetition or definition levels, eight to a word. Page and row-group cuts depend on
 * the bytes emitted so far, so these are parquet-java's at every point: an open run and a partial
 * group do not count.
 */
public final class LevelWriter extends ValuesWriter {
  static final long EACH_BYTE = 0x0101010101010101L;
  private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;

  /** A buffer below this is not worth asking the budget about. */
  private static final int FREE_BYTES = 32 << 10;

  private static final int NOT_HOLDING = -1;

  private final int width;
  private final long[] histogram;
  private final Budget budget;
  private final HybridOutput output = new HybridOutput();

  /** The levels of a partial group, a byte each. There are none while a run is open. */
  private long group;

  private int inGroup;

  /** The size that is reported while levels are held back. */
  private int heldFrom = NOT_HOLDING;

  private int runLevel;
  private int runLength;
  private boolean prefixed;

  private @Nullable PageCutter cutter;

  public LevelWriter(int maxLevel, Budget budget) {
    this.width = Integer.SIZE - Integer.numberOfLeadingZeros(maxLevel);
    this.histogram = new long[maxLevel + 1];
    this.budget = budget.part();
    output.reset();
  }

  /** In a v1 page, the levels follow their length. */
  public void startChunk(PageCutters cutters, boolean withLength) {
    reset();
    prefixed = withLength;
    cutter = width == 0 ? null : cutters.ofLevels();
  }

  /** How often each level occurs in this page. Levels that can only be 0 are never added. */
  public long[] histogram(int pageEntries) {
    if (width == 0) {
      histogram[0] = pageEntries;
    }
    return histogram;
  }

  public void addRun(int level, int count) {
    histogram[level] += count;
    for (int left = count; left > 0; ) {
      if (runLength > 0 && runLevel == level) {
        runLength += left;
        return;
      }
      if (runLength > 0) {
        endRun();
      }
      int taken = Math.min(left, GROUP - inGroup);
      extendGroup((level * EACH_BYTE) >>> (Byte.SIZE * (GROUP - taken)), taken);
      left -= taken;
    }
  }

  public void add(byte[] levels, int from, int to) {
    countLevels(levels, from, to);
    int at = from;
    if (inGroup > 0) {
      at = Math.min(to, from + GROUP - inGroup);
      extendGroup(RawArrays.head(levels, from, at - from), at - from);
    }
    if (runLength > 0) {
      at = extendRun(levels, at, to);
    }
    while (at <= to - GROUP) {
      long word = RawArrays.getLong(levels, at);
      if (isRun(word)) {
        runLevel = levels[at];
        at = extendRun(levels, at, to);
      } else {
        pack(word);
        at += GROUP;
      }
    }
    extendGroup(RawArrays.head(levels, at, to - at), to - at);
  }

  /** Levels that are added from now on are encoded as ever, but do not count until the release. */
  void holdBack() {
    heldFrom = output.size;
  }

  void release() {
    heldFrom = NOT_HOLDING;
  }

  int heldBytes() {
    return heldFrom == NOT_HOLDING ? 0 : output.size - heldFrom;
  }

  @Override
  public long getBufferedSize() {
    return (long) output.size - heldBytes();
  }

  @Override
  public BytesInput getBytes() {
    if (runLength > 0) {
      endRun();
    } else if (inGroup > 0) {
      pack(group);
    }
    BytesInput levels = output.cut(width, Objects.requireNonNull(cutter));
    return prefixed ? BytesInput.concat(BytesInput.fromInt(output.size), levels) : levels;
  }

  @Override
  public Encoding getEncoding() {
    return Encoding.RLE;
  }

  @Override
  public void reset() {
    int kept = output.bytes.length;
    if (!budget.mayKeep(kept < FREE_BYTES ? 0 : kept)) {
      output.bytes = new byte[0];
    }
    output.reset();
    release();
    Arrays.fill(histogram, 0);
    group = 0;
    inGroup = 0;
    runLength = 0;
  }

  @Override
  public long getAllocatedSize() {
    return getBufferedSize();
  }

  @Override
  public String memUsageString(String prefix) {
    return prefix + " levels: " + getAllocatedSize() + " bytes";
  }

  private void extendGroup(long levels, int count) {
    group |= levels << (Byte.SIZE * inGroup);
    inGroup += count;
    if (inGroup < GROUP) {
      return;
    }
    if (isRun(group)) {
      runLevel = (byte) group;
      runLength = GROUP;
    } else {
      pack(group);
    }
    group = 0;
    inGroup = 0;
  }

  private static boolean isRun(long word) {
    return word == Long.rotateLeft(word, Byte.SIZE);
  }

  /** Takes the levels that continue the run, and ends it if another level follows. */
  private int extendRun(byte[] levels, int from, int to) {
    long pattern = runLevel * EACH_BYTE;
    int at = from;
    while (at < to) {
      long difference =
          (at <= to - GROUP ? RawArrays.getLong(levels, at) : RawArrays.head(levels, at, to - at))
              ^ pattern;
      if (difference != 0) {
        at += Long.numberOfTrailingZeros(difference) >>> 3;
        break;
      }
      at += GROUP;
    }
    at = Math.min(at, to);
    runLength += at - from;
    if (at < to) {
      endRun();
    }
    return at;
  }

  private void endRun() {
    output.reserveOne();
    output.run(runLevel, runLength, width);
    runLength = 0;
  }

  /** Closes the gaps between eight bytes: in pairs, then fours, then all. */
  private void pack(long word) {
    long pairs = (word & 0x00FF00FF00FF00FFL) | ((word & 0xFF00FF00FF00FF00L) >>> (8 - width));
    long fours =
        (pairs & 0x0000FFFF0000FFFFL) | ((pairs & 0xFFFF0000FFFF0000L) >>> (16 - 2 * width));
    output.reserveOne();
    int at = output.group(width);
    RawArrays.putLong(output.bytes, at, (fours & 0xFFFFFFFFL) | (fours >>> 32 << (4 * width)));
  }

  private void countLevels(byte[] levels, int from, int to) {
    int remaining = to - from;
    for (int level = histogram.length - 1; level > 0 && remaining > 0; level--) {
      int found = occurrences(levels, from, to, level);
      histogram[level] += found;
      remaining -= found;
    }
    histogram[0] += remaining;
  }

  /** Levels are below 128, so adding 127 sets the top bit of exactly the bytes that differ. */
  private static int occurrences(byte[] levels, int from, int to, int level) {
    long pattern = level * EACH_BYTE;
    int whole = from + ((to - from) & -GROUP);
    int others = 0;
    for (int at = from; at < whole; at += GROUP) {
      others += Long.bitCount((RawArrays.getLong(levels, at) ^ pattern) + LOW_BITS & ~LOW_BITS);
    }
    for (int at = whole; at < to; at++) {
      others += levels[at] == level ? 0 : 1;
    }
    return to - from - others;
  }
}
