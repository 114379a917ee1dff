package io.rowview.engine.decode;

import io.rowview.engine.column.RawArrays;
import org.jspecify.annotations.Nullable;

/**
 * Decompresses a page from one heap array into another. parquet-java copies it three times on the
 * way through native memory, and snappy-java's calls on arrays would hold up the collector.
 */
public final class SnappyPage {
  private static final int LITERAL = 0;
  private static final int NEAR_COPY = 1;
  private static final int FAR_COPY = 3;

  /** A literal or a copy of up to this length moves as two words, with no branch on its length. */
  private static final int SHORT = 2 * Long.BYTES;

  private static final int LONGEST_IN_TAG = 60;
  private static final int LONGEST_COPY = 64;

  /** The longest copy takes three bytes. */
  private static final int MOST_GROWTH = LONGEST_COPY / 3 + 1;

  /** Bytes to a call, so that the JIT compiles the loop as an ordinary method. */
  private static final int STEP = 8 << 10;

  // By a copy's tag. The two common kinds alternate at random, so a branch would often be lost.
  private static final int[] LENGTHS = new int[256];
  private static final int[] DISTANCE_IN_TAG = new int[256];
  private static final int[] DISTANCE_MASKS = new int[256];

  static {
    for (int tag = 0; tag < 256; tag++) {
      boolean near = (tag & 3) == NEAR_COPY;
      LENGTHS[tag] = near ? 4 + (tag >> 2 & 7) : 1 + (tag >> 2);
      DISTANCE_IN_TAG[tag] = near ? (tag >> 5) << Byte.SIZE : 0;
      DISTANCE_MASKS[tag] = near ? 0xFF : 0xFFFF;
    }
  }

  private final byte[] in;
  private final int end;
  private final byte[] out;
  private int read;
  private int written;

  private SnappyPage(byte[] in, int from, int end, int size) {
    this.in = in;
    this.read = from;
    this.end = end;
    this.out = new byte[size];
  }

  /** Returns nothing unless the bytes are one sound block of just this size. */
  public static byte @Nullable [] decompress(byte[] in, int from, int end, int size) {
    if (size <= 0 || size / MOST_GROWTH > end - from) {
      return null;
    }
    int at = from;
    for (int left = size; left != 0; left >>>= 7) {
      if (at == end || in[at++] != (byte) (left < 0x80 ? left : left | 0x80)) {
        return null;
      }
    }
    SnappyPage page = new SnappyPage(in, at, end, size);
    while (page.read < end) {
      page.takeCommonElements();
      if (!page.takeAnyElement()) {
        return null;
      }
    }
    return page.written == size ? page.out : null;
  }

  /** Moves whole words, so it stops short of both ends, and before anything rare or unsound. */
  private void takeCommonElements() {
    byte[] source = in;
    byte[] target = out;
    int from = read;
    int to = written;
    int lastFrom = from + Math.min(STEP, end - from - SHORT - Long.BYTES);
    int lastTo = target.length - SHORT - LONGEST_COPY;
    while (from < lastFrom && to < lastTo) {
      int word = RawArrays.getInt(source, from);
      if ((word & 3) == LITERAL) {
        int length = ((word & 0xFF) >> 2) + 1;
        if (length > SHORT) {
          break;
        }
        moveTwoWords(source, from + 1, target, to);
        from += 1 + length;
        to += length;
        word = RawArrays.getInt(source, from);
      }
      int kind = word & 3;
      int length = lengthOfCopy(word);
      int distance = distanceOfCopy(word);
      if (kind == LITERAL || kind == FAR_COPY || distance > to) {
        break;
      }
      if (length <= SHORT && distance >= length) {
        moveTwoWords(target, to - distance, target, to);
      } else if (distance >= Long.BYTES) {
        for (int at = to; at < to + length; at += Long.BYTES) {
          RawArrays.putLong(target, at, RawArrays.getLong(target, at - distance));
        }
      } else {
        break;
      }
      from += 1 + kind;
      to += length;
    }
    read = from;
    written = to;
  }

  /** Snappy's own compressor writes no far copy, so those are left to it. */
  private boolean takeAnyElement() {
    long word = RawArrays.head(in, read, Math.min(Long.BYTES, end - read));
    int kind = (int) word & 3;
    if (kind == LITERAL) {
      return takeLiteral(word);
    }
    int length = lengthOfCopy((int) word);
    int distance = distanceOfCopy((int) word);
    read += 1 + kind;
    if (kind == FAR_COPY
        || read > end
        || distance == 0
        || distance > written
        || length > out.length - written) {
      return false;
    }
    // A copy that overlaps itself repeats a pattern, of which each step has twice as much.
    int pattern = written - distance;
    for (int last = written + length; written < last; ) {
      int part = Math.min(written - pattern, last - written);
      System.arraycopy(out, pattern, out, written, part);
      written += part;
    }
    return true;
  }

  private boolean takeLiteral(long word) {
    long length = ((word & 0xFF) >> 2) + 1;
    int lengthBytes = (int) Math.max(0, length - LONGEST_IN_TAG);
    if (lengthBytes > 0) {
      length = ((word >>> Byte.SIZE) & ~(-1L << (Byte.SIZE * lengthBytes))) + 1;
    }
    read += 1 + lengthBytes;
    if (length > end - read || length > out.length - written) {
      return false;
    }
    System.arraycopy(in, read, out, written, (int) length);
    read += (int) length;
    written += (int) length;
    return true;
  }

  private static void moveTwoWords(byte[] source, int from, byte[] target, int to) {
    long first = RawArrays.getLong(source, from);
    long second = RawArrays.getLong(source, from + Long.BYTES);
    RawArrays.putLong(target, to, first);
    RawArrays.putLong(target, to + Long.BYTES, second);
  }

  private static int lengthOfCopy(int word) {
    return LENGTHS[word & 0xFF];
  }

  private static int distanceOfCopy(int word) {
    return DISTANCE_IN_TAG[word & 0xFF] | ((word >> Byte.SIZE) & DISTANCE_MASKS[word & 0xFF]);
  }
}
