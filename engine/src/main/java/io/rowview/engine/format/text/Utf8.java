package io.rowview.engine.format.text;

import io.rowview.engine.column.RawArrays;

/**
 * Looks at the bytes of strings. Spark decodes a string, so each invalid sequence becomes U+FFFD.
 */
final class Utf8 {
  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final long TOP_BITS = 0x8080808080808080L;

  private Utf8() {}

  /** Whether all bytes are printable ASCII other than these two. It may wrongly say no. */
  static boolean isPlain(byte[] bytes, int from, int to, byte one, byte other) {
    long ones = (one & 0xFF) * EACH_BYTE;
    long others = (other & 0xFF) * EACH_BYTE;
    long found = 0;
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      found |= marks(RawArrays.getLong(bytes, at), ones, others);
    }
    // A borrow only spreads to later bytes.
    long inTail = ~(-1L << (Byte.SIZE * (to - at)));
    found |= marks(RawArrays.head(bytes, at, to - at), ones, others) & inTail;
    return (found & TOP_BITS) == 0;
  }

  static boolean isValid(byte[] bytes, int from, int to) {
    for (int at = from; at < to; ) {
      int lead = bytes[at++] & 0xFF;
      if (lead < 0x80) {
        continue;
      }
      int end = at + (lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3);
      if (lead < 0xC2 || lead > 0xF4 || end > to) {
        return false;
      }
      // The second byte rules out overlong forms, surrogates and what lies beyond Unicode.
      int second = bytes[at] & 0xFF;
      if (second < (lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80)
          || second > (lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF)) {
        return false;
      }
      while (++at < end) {
        if ((bytes[at] & 0xC0) != 0x80) {
          return false;
        }
      }
    }
    return true;
  }

  private static long marks(long word, long ones, long others) {
    return word
        | (word - ' ' * EACH_BYTE)
        | ((word ^ ones) - EACH_BYTE)
        | ((word ^ others) - EACH_BYTE);
  }
}
