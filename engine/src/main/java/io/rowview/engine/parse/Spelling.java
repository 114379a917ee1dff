package io.rowview.engine.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.engine.column.RawArrays;

/** Some bytes that are looked for often, such as a field's name. */
final class Spelling {
  final byte[] bytes;
  private final long head;
  private final long headMask;

  Spelling(byte[] bytes) {
    this.bytes = bytes;
    head = ByteWords.at(bytes, 0);
    headMask = bytes.length >= Long.BYTES ? -1 : ~(-1L << (Byte.SIZE * bytes.length));
  }

  static Spelling of(String text) {
    return new Spelling(text.getBytes(UTF_8));
  }

  boolean is(byte[] text, int from, int to) {
    return to - from == bytes.length && isAt(text, from, to);
  }

  boolean isAt(byte[] text, int at, int limit) {
    if (bytes.length > limit - at || (ByteWords.at(text, at) & headMask) != head) {
      return false;
    }
    for (int done = Long.BYTES; done < bytes.length; done += Long.BYTES) {
      int offset = Math.min(done, bytes.length - Long.BYTES);
      if (RawArrays.getLong(text, at + offset) != RawArrays.getLong(bytes, offset)) {
        return false;
      }
    }
    return true;
  }
}
