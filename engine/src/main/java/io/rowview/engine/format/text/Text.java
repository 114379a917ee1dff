package io.rowview.engine.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowview.engine.column.RawArrays;
import java.util.Arrays;
import org.apache.spark.unsafe.Platform;

/** UTF-8 that grows at its end, up to a limit. */
final class Text {
  /** The text would pass its limit. Whoever catches this has a slower way. */
  static final class TooLong extends RuntimeException {
    private static final long serialVersionUID = 1;

    TooLong() {
      super(null, null, false, false);
    }
  }

  /** Writers store whole words, and short texts are copied four words at a time. */
  static final int SLACK = 32;

  byte[] bytes = new byte[2 * SLACK];
  int size;
  private int limit;

  Text(int limit) {
    this.limit = limit;
  }

  static Text of(String constant) {
    Text text = new Text(Integer.MAX_VALUE - SLACK);
    text.put(constant);
    return text;
  }

  int limit() {
    return limit;
  }

  /** The text is lost if its buffer is longer. */
  void limitTo(int newLimit) {
    limit = newLimit;
    if (bytes.length - SLACK > limit) {
      bytes = new byte[2 * SLACK];
      size = 0;
    }
  }

  void reserve(int more) {
    if (more > bytes.length - SLACK - size) {
      grow(more);
    }
  }

  void put(char ascii) {
    reserve(1);
    bytes[size++] = (byte) ascii;
  }

  void put(byte[] source, int start, int length) {
    size = putAt(size, source, start, length);
  }

  /** Returns where the copy ends. The size is undefined afterwards. */
  int putAt(int at, byte[] source, int start, int length) {
    // Most cells are short, and one check of bounds serves all their words.
    if ((at | start | length) >= 0
        && length <= SLACK
        && start <= source.length - SLACK
        && at <= bytes.length - 2 * SLACK) {
      copyTwoWords(source, start, at);
      if (length > SLACK / 2) {
        copyTwoWords(source, start + SLACK / 2, at + SLACK / 2);
      }
    } else {
      size = at;
      reserve(length);
      System.arraycopy(source, start, bytes, at, length);
    }
    return at + length;
  }

  void put(Text other) {
    put(other.bytes, 0, other.size);
  }

  void put(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    put(encoded, 0, encoded.length);
  }

  /** Takes the first few bytes of a little-endian word. */
  void putWord(long word, int length) {
    reserve(Long.BYTES);
    RawArrays.putLong(bytes, size, word);
    size += length;
  }

  @Override
  public String toString() {
    return new String(bytes, 0, size, UTF_8);
  }

  private void copyTwoWords(byte[] source, int start, int at) {
    long from = (long) Platform.BYTE_ARRAY_OFFSET + start;
    long to = (long) Platform.BYTE_ARRAY_OFFSET + at;
    Platform.putLong(bytes, to, Platform.getLong(source, from));
    Platform.putLong(bytes, to + Long.BYTES, Platform.getLong(source, from + Long.BYTES));
  }

  private void grow(int more) {
    if (more > limit - size) {
      throw new TooLong();
    }
    bytes =
        Arrays.copyOf(bytes, Math.min(limit, RawArrays.grown(bytes.length, size + more)) + SLACK);
  }
}
