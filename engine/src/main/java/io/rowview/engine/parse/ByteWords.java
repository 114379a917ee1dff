package io.rowview.engine.parse;

import io.rowview.engine.column.RawArrays;

/**
 * Looks at eight bytes at once. A mark is the top bit of a byte. Only the first mark in a word is
 * exact, since a borrow spreads to later bytes.
 */
final class ByteWords {
  static final long EACH_BYTE = 0x0101010101010101L;
  static final long MARKS = 0x8080808080808080L;

  private ByteWords() {}

  /** Beyond the end of the array it has zeros. */
  static long at(byte[] bytes, int at) {
    return at <= bytes.length - Long.BYTES
        ? RawArrays.getLong(bytes, at)
        : RawArrays.head(bytes, at, Math.max(0, bytes.length - at));
  }

  static long eightOf(int ascii) {
    return ascii * EACH_BYTE;
  }

  /** Marks the bytes that are below a bound, beyond ASCII, or equal to one of two others. */
  static long marks(long word, long bounds, long ones, long others) {
    return (word | (word - bounds) | ((word ^ ones) - EACH_BYTE) | ((word ^ others) - EACH_BYTE))
        & MARKS;
  }

  /** Marks every byte that is equal to another, and no more. */
  static long exactMarks(long word, long ones) {
    long differing = word ^ ones;
    return ~(((differing & ~MARKS) + ~MARKS) | differing) & MARKS;
  }

  /** A bit for each byte's mark. */
  static long bitsOf(long marks) {
    return (marks * 0x0002040810204081L) >>> 56;
  }

  /** The place of the first such byte from here on, or the limit. */
  static int find(byte[] bytes, int from, int limit, long bounds, long ones, long others) {
    int at = from;
    long marks = marks(at(bytes, at), bounds, ones, others);
    while (marks == 0 && at + Long.BYTES < limit) {
      at += Long.BYTES;
      marks = marks(at(bytes, at), bounds, ones, others);
    }
    return Math.min(limit, at + firstMark(marks));
  }

  /** The place of the first byte that is one of two ASCII characters, or the limit. */
  static int findEither(byte[] bytes, int from, int limit, long ones, long others) {
    int at = from;
    for (; at <= limit - 2 * Long.BYTES; at += 2 * Long.BYTES) {
      long first = marksOfEither(RawArrays.getLong(bytes, at), ones, others);
      long second = marksOfEither(RawArrays.getLong(bytes, at + Long.BYTES), ones, others);
      if ((first | second) != 0) {
        return at + (first != 0 ? firstMark(first) : Long.BYTES + firstMark(second));
      }
    }
    while (at < limit && bytes[at] != (byte) ones && bytes[at] != (byte) others) {
      at++;
    }
    return at;
  }

  private static long marksOfEither(long word, long ones, long others) {
    return (((word ^ ones) - EACH_BYTE) | ((word ^ others) - EACH_BYTE)) & ~word & MARKS;
  }

  /** Eight if there is none. */
  static int firstMark(long marks) {
    return Long.numberOfTrailingZeros(marks) >>> 3;
  }
}
