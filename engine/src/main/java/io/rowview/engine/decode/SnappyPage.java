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

  private static final int SHORT_LITERAL = 16;
  private static final int LONGEST_IN_TAG = 60;
  private static final int LONGEST_COPY = 64;

  /** The longest copy takes three bytes. */
  private static final int MOST_GROWTH = LONGEST_COPY / 3 + 1;

  /** Bytes to a call, so that the JIT compiles the loop as an ordinary method. */
  private static final int STEP = 8 << 10;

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
    int lastFrom = from + Math.min(STEP, end - from - SHORT_LITERAL - Long.BYTES);
    int lastTo = target.length - SHORT_LITERAL - LONGEST_COPY;
    while (from < lastFrom && to < lastTo) {
      int word = RawArrays.getInt(source, from);
      if ((word & 3) == LITERAL) {
        int length = ((word & 0xFF) >> 2) + 1;
        if (length > SHORT_LITERAL) {
          break;
        }
        long first = RawArrays.getLong(source, from + 1);
        long second = RawArrays.getLong(source, from + 1 + Long.BYTES);
        RawArrays.putLong(target, to, first);
        RawArrays.putLong(target, to + Long.BYTES, second);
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
      if (length <= Long.BYTES && distance >= length) {
        RawArrays.putLong(target, to, RawArrays.getLong(target, to - distance));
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

  /** The two common kinds of copy alternate at random, so a branch would often be lost. */
  private static int lengthOfCopy(int word) {
    int near = -(word & NEAR_COPY);
    return ((4 + (word >> 2 & 7)) & near) | (((word >> 2 & 63) + 1) & ~near);
  }

  private static int distanceOfCopy(int word) {
    int near = -(word & NEAR_COPY);
    return ((((word << 3) & 0x700) | ((word >> 8) & 0xFF)) & near) | ((word >> 8) & 0xFFFF & ~near);
  }
}
