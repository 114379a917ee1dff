package io.rowview.engine.format.avro;

import io.rowview.engine.column.RawArrays;

/** A growing buffer that takes values in Avro's binary encoding. */
final class BinaryOutput {
  private static final byte[] EMPTY = {};
  private static final int LONGEST_NUMBER = 10;

  byte[] bytes = EMPTY;
  int size;

  /** A zigzag number in groups of seven bits. An int has the same bytes as the equal long. */
  void putNumber(long value) {
    byte[] target = withRoomFor(LONGEST_NUMBER);
    int at = size;
    long rest = (value << 1) ^ (value >> 63);
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      target[at++] = (byte) (rest | 0x80);
    }
    target[at] = (byte) rest;
    size = at + 1;
  }

  void putByte(int value) {
    withRoomFor(1)[size++] = (byte) value;
  }

  /** The low bytes of a word, the least significant first. */
  void putLittleEndian(long word, int count) {
    RawArrays.putLong(withRoomFor(Long.BYTES), size, word);
    size += count;
  }

  /** A 128-bit number in two's complement, cut or sign-extended to this many bytes. */
  void putBigEndian(long high, long low, int count) {
    for (int left = count; left > 2 * Long.BYTES; left--) {
      putByte((int) (high >> 63));
    }
    if (count > Long.BYTES) {
      putBigEndian(high, Math.min(count - Long.BYTES, Long.BYTES));
    }
    putBigEndian(low, Math.min(count, Long.BYTES));
  }

  void putFixed(byte[] source, int start, int length) {
    RawArrays.append(source, start, withRoomFor(length), size, length);
    size += length;
  }

  /** A string or a binary, which begins with its length. */
  void putBytes(byte[] source, int start, int length) {
    putNumber(length);
    putFixed(source, start, length);
  }

  void drop() {
    bytes = EMPTY;
  }

  private void putBigEndian(long word, int count) {
    putLittleEndian(Long.reverseBytes(word << (Long.SIZE - Byte.SIZE * count)), count);
  }

  private byte[] withRoomFor(int more) {
    if (more > bytes.length - size) {
      bytes = RawArrays.atLeast(bytes, Math.addExact(size, more));
    }
    return bytes;
  }
}
