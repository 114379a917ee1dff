package io.rowview.engine.read;

import io.rowview.engine.column.RawArrays;
import io.rowview.engine.read.RawVector.Span;
import org.apache.spark.unsafe.Platform;

/**
 * Gives a stretch of memory as an array that starts with it: the vector's own where that will do,
 * and else a copy that holds until the next call for the same element type.
 */
final class Loader {
  private static final long EACH_BIT = 0x8040201008040201L;
  private static final long EACH_BYTE = 0x0101010101010101L;

  private byte[] bytes = {};
  private int[] ints = {};
  private long[] longs = {};

  byte[] bytes(Span span, long from, int count) {
    if (from == 0 && span.base() instanceof byte[] own) {
      return own;
    }
    bytes = RawArrays.atLeast(bytes, count);
    span.copyTo(bytes, Platform.BYTE_ARRAY_OFFSET, from, count);
    return bytes;
  }

  int[] ints(Span span, int from, int count) {
    if (from == 0 && span.base() instanceof int[] own) {
      return own;
    }
    ints = RawArrays.atLeast(ints, count);
    span.copyTo(ints, Platform.INT_ARRAY_OFFSET, 4L * from, 4L * count);
    return ints;
  }

  long[] longs(Span span, long from, int count) {
    if (from == 0 && span.base() instanceof long[] own) {
      return own;
    }
    span.copyTo(ownLongs(count), Platform.LONG_ARRAY_OFFSET, 8 * from, 8L * count);
    return longs;
  }

  /** Bits as bytes: {@code clear} for 0, and the other of 0 and 1 for 1. */
  byte[] bits(Span span, int from, int count, int clear) {
    bytes = RawArrays.atLeast(bytes, count + Long.BYTES);
    int shift = from & 7;
    long at = span.offset() + (from >>> 3);
    for (int i = 0; i < count; i += 8, at++) {
      int eight = Platform.getByte(span.base(), at) & 0xFF;
      if (shift > 0 && count - i > 8 - shift) {
        eight |= Platform.getByte(span.base(), at + 1) << 8;
      }
      long spread = ((eight >> shift) & 0xFF) * EACH_BYTE & EACH_BIT;
      RawArrays.putLong(
          bytes, i, ((spread + 0x7F * EACH_BYTE) >>> 7 & EACH_BYTE) ^ (clear * EACH_BYTE));
    }
    return bytes;
  }

  /** Values of up to eight bytes, sign-extended. */
  long[] widened(Span span, int width, int from, int count) {
    if (width == Long.BYTES) {
      return longs(span, from, count);
    }
    long[] wide = ownLongs(count);
    if (width == Integer.BYTES) {
      int[] narrow = ints(span, from, count);
      for (int i = 0; i < count; i++) {
        wide[i] = narrow[i];
      }
    } else if (width == Short.BYTES) {
      for (int i = 0; i < count; i++) {
        wide[i] = Platform.getShort(span.base(), span.offset() + 2L * (from + i));
      }
    } else {
      byte[] narrow = bytes(span, from, count);
      for (int i = 0; i < count; i++) {
        wide[i] = narrow[i];
      }
    }
    return wide;
  }

  /** Spark takes exactly 1 for true. */
  long[] booleans(Span span, int width, int from, int count) {
    byte[] narrow = width == 0 ? bits(span, from, count, 0) : bytes(span, from, count);
    long[] wide = ownLongs(count);
    for (int i = 0; i < count; i++) {
      wide[i] = (((narrow[i] & 0xFF) ^ 1) - 1L) >>> 63;
    }
    return wide;
  }

  long retainedBytes() {
    return bytes.length + 4L * ints.length + 8L * longs.length;
  }

  private long[] ownLongs(int count) {
    longs = RawArrays.atLeast(longs, count);
    return longs;
  }
}
