package io.rowview.engine.column;

/**
 * Looks at the bytes of strings. Spark decodes a string, so each invalid sequence becomes U+FFFD.
 */
public final class Utf8 {
  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final long TOP_BITS = 0x8080808080808080L;

  private Utf8() {}

  /** Whether all bytes are printable ASCII other than these two. It may wrongly say no. */
  public static boolean isPlain(byte[] bytes, int from, int to, byte one, byte other) {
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

  public static boolean isValid(byte[] bytes, int from, int to) {
    int at = from;
    while (at >= 0 && at < to) {
      at = bytes[at] >= 0 ? at + 1 : endOfSequence(bytes, at, to);
    }
    return at >= 0;
  }

  /** Where the character ends that begins with a byte beyond ASCII; -1 if it is not valid. */
  public static int endOfSequence(byte[] bytes, int start, int limit) {
    int lead = bytes[start] & 0xFF;
    int end = start + (lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4);
    if (lead < 0xC2 || lead > 0xF4 || end > limit) {
      return -1;
    }
    // The second byte rules out overlong forms, surrogates and what lies beyond Unicode.
    int second = bytes[start + 1] & 0xFF;
    if (second < (lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80)
        || second > (lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF)) {
      return -1;
    }
    for (int at = start + 2; at < end; at++) {
      if ((bytes[at] & 0xC0) != 0x80) {
        return -1;
      }
    }
    return end;
  }

  /** Writes a character that is no surrogate, and returns where it ends. */
  public static int put(int codePoint, byte[] bytes, int at) {
    int more = codePoint < 0x80 ? 0 : codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    bytes[at] = (byte) (more == 0 ? codePoint : 0xFF80 >> more | codePoint >> (6 * more));
    for (int i = 1; i <= more; i++) {
      bytes[at + i] = (byte) (0x80 | (codePoint >> (6 * (more - i)) & 0x3F));
    }
    return at + more + 1;
  }

  private static long marks(long word, long ones, long others) {
    return word
        | (word - ' ' * EACH_BYTE)
        | ((word ^ ones) - EACH_BYTE)
        | ((word ^ others) - EACH_BYTE);
  }
}
