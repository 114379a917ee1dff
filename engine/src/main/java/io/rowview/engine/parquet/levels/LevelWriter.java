package io.rowview.engine.parquet.levels;

import static io.rowview.engine.parquet.levels.HybridOutput.GROUP;

import io.rowview.engine.column.Memory;
import io.rowview.engine.memory.Budget;
import io.rowview.engine.parquet.pieces.PageCutter;
import io.rowview.engine.parquet.pieces.PageCutters;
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
  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;

  /** Spare room below this is not worth asking the budget about. */
  private static final int FREE_BYTES = 32 << 10;

  private final int width;
  private final long[] histogram;
  private final Budget budget;
  private final HybridOutput output = new HybridOutput();

  /** Levels that have been added but not yet encoded. */
  private byte[] waiting = new byte[4 * GROUP];

  private int waitingCount;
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
    if (waitingCount == 0 && runLength > 0 && runLevel == level) {
      runLength += count;
    } else {
      int at = claim(count);
      Arrays.fill(waiting, at, at + count, (byte) level);
    }
  }

  public void add(byte[] levels, int count) {
    int at = claim(count);
    System.arraycopy(levels, 0, waiting, at, count);
    int remaining = count;
    for (int level = histogram.length - 1; level > 0 && remaining > 0; level--) {
      int found = occurrences(levels, count, level);
      histogram[level] += found;
      remaining -= found;
    }
    histogram[0] += remaining;
  }

  /** Encodes what has been added, but for this many levels at the end. */
  public void encodeAllBut(int heldBack) {
    int end = waitingCount - heldBack;
    output.reserve(end, width);
    byte[] levels = waiting;
    int at = runLength > 0 ? extendRun(0, end) : 0;
    while (at <= end - GROUP) {
      long word = Memory.getLong(levels, at);
      if (word == Long.rotateLeft(word, Byte.SIZE)) {
        runLevel = levels[at];
        at = extendRun(at, end);
      } else {
        pack(word);
        at += GROUP;
      }
    }
    waitingCount -= at;
    System.arraycopy(levels, at, levels, 0, waitingCount);
    long spare = waiting.length - 2L * waitingCount + output.spareBytes();
    if (!budget.mayKeep(spare < FREE_BYTES ? 0 : spare)) {
      waiting = Arrays.copyOf(waiting, waitingCount + 4 * GROUP);
      output.trim();
    }
  }

  @Override
  public long getBufferedSize() {
    return output.size;
  }

  @Override
  public BytesInput getBytes() {
    encodeAllBut(0);
    if (runLength > 0) {
      endRun();
    } else if (waitingCount > 0) {
      pack(Memory.head(waiting, 0, waitingCount));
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
    output.reset();
    Arrays.fill(histogram, 0);
    waitingCount = 0;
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

  private int claim(int count) {
    int at = waitingCount;
    waitingCount = Math.addExact(at, count);
    waiting = Memory.atLeast(waiting, waitingCount + Long.BYTES);
    return at;
  }

  /** Takes the levels that continue the run, and ends it if another level follows. */
  private int extendRun(int from, int end) {
    long pattern = runLevel * EACH_BYTE;
    int at = from;
    while (at < end) {
      long difference = Memory.getLong(waiting, at) ^ pattern;
      if (difference != 0) {
        at += Long.numberOfTrailingZeros(difference) >>> 3;
        break;
      }
      at += GROUP;
    }
    at = Math.min(at, end);
    runLength += at - from;
    if (at < end) {
      endRun();
    }
    return at;
  }

  private void endRun() {
    output.run(runLevel, runLength, width);
    runLength = 0;
  }

  /** Closes the gaps between eight bytes: in pairs, then fours, then all. */
  private void pack(long word) {
    long pairs = (word & 0x00FF00FF00FF00FFL) | ((word & 0xFF00FF00FF00FF00L) >>> (8 - width));
    long fours =
        (pairs & 0x0000FFFF0000FFFFL) | ((pairs & 0xFFFF0000FFFF0000L) >>> (16 - 2 * width));
    int at = output.group(width);
    Memory.putLong(output.bytes, at, (fours & 0xFFFFFFFFL) | (fours >>> 32 << (4 * width)));
  }

  /** Levels are below 128, so adding 127 sets the top bit of exactly the bytes that differ. */
  private static int occurrences(byte[] levels, int count, int level) {
    long pattern = level * EACH_BYTE;
    int whole = count & -GROUP;
    int others = 0;
    for (int at = 0; at < whole; at += GROUP) {
      others += Long.bitCount((Memory.getLong(levels, at) ^ pattern) + LOW_BITS & ~LOW_BITS);
    }
    for (int at = whole; at < count; at++) {
      others += levels[at] == level ? 0 : 1;
    }
    return count - others;
  }
}
