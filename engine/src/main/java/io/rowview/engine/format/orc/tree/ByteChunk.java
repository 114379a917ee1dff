package io.rowview.engine.format.orc.tree;

import io.rowview.engine.column.RawArrays;
import java.io.IOException;
import java.io.OutputStream;

/** Bytes on their way to one of ORC's streams, which are slow to take them one at a time. */
public final class ByteChunk {
  /** Twice the longest run of integers, which is a little over 512 longs. */
  private static final int CAPACITY = 10 << 10;

  private final byte[] bytes = new byte[CAPACITY];
  private int size;

  /** Makes sure that half of the chunk is free. */
  void makeRoom(OutputStream stream) throws IOException {
    if (size > CAPACITY / 2) {
      drainTo(stream);
    }
  }

  void drainTo(OutputStream stream) throws IOException {
    int length = size;
    size = 0;
    // Even an empty write makes a stream allocate its buffer, which counts towards a stripe's size.
    if (length > 0) {
      stream.write(bytes, 0, length);
    }
  }

  void putByte(int value) {
    bytes[size++] = (byte) value;
  }

  void putLittleEndian(long value, int byteCount) {
    RawArrays.putLong(bytes, size, value);
    size += byteCount;
  }

  void putBigEndian(long value, int byteCount) {
    putLittleEndian(Long.reverseBytes(value << (Long.SIZE - Byte.SIZE * byteCount)), byteCount);
  }

  /** Seven bits to a byte, lowest first, with the top bit set on all but the last. */
  void putVarint(long value) {
    int at = size;
    long rest = value;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      bytes[at++] = (byte) (rest | 0x80);
    }
    bytes[at] = (byte) rest;
    size = at + 1;
  }

  /** Packs values of this width, highest bit first, and pads the last byte with zeros. */
  void putPacked(long[] values, int from, int to, int width) {
    int at = size;
    if (width % Byte.SIZE == 0) {
      for (int i = from; i < to; i++, at += width / Byte.SIZE) {
        RawArrays.putLong(bytes, at, Long.reverseBytes(values[i] << (Long.SIZE - width)));
      }
      size = at;
      return;
    }
    // ORC's widths above 32 are whole bytes, so a long holds a value and the bits left over.
    long window = 0;
    int held = 0;
    for (int i = from; i < to; i++) {
      window = window << width | values[i];
      held += width;
      if (held >= Integer.SIZE) {
        held -= Integer.SIZE;
        RawArrays.putInt(bytes, at, Integer.reverseBytes((int) (window >>> held)));
        at += Integer.BYTES;
      }
    }
    RawArrays.putLong(bytes, at, Long.reverseBytes(window << (Long.SIZE - held)));
    size = at + (held + 7) / Byte.SIZE;
  }

  static long zigzag(long value) {
    return value << 1 ^ value >> 63;
  }
}
