package io.rowview.engine.decode;

import io.rowview.engine.column.RawArrays;
import java.util.Arrays;

/** Unpacks groups of eight numbers, each of which takes as many bytes as a number has bits. */
final class Unpacker {
  private Unpacker() {}

  static void unpack(byte[] bytes, int start, int width, int groups, int[] out) {
    // Whole words are loaded, which the end of the array may have no room for.
    int safe = Math.min(groups, Math.max(0, bytes.length - Long.BYTES - start) / width);
    unpackWithRoom(bytes, start, width, out, 0, safe * 8);
    if (safe < groups) {
      int rest = start + safe * width;
      byte[] padded = Arrays.copyOfRange(bytes, rest, start + groups * width + Long.BYTES);
      unpackWithRoom(padded, 0, width, out, safe * 8, groups * 8);
    }
  }

  private static void unpackWithRoom(
      byte[] bytes, int start, int width, int[] out, int from, int to) {
    int mask = (int) ((1L << width) - 1);
    if (width <= 16) {
      int half = width >> 1;
      int skipped = (width & 1) << 2;
      for (int i = from, at = start; i < to; i += 8, at += width) {
        putFour(RawArrays.getLong(bytes, at), width, mask, out, i);
        putFour(RawArrays.getLong(bytes, at + half) >>> skipped, width, mask, out, i + 4);
      }
      return;
    }
    long bit = (long) start << 3;
    for (int i = from; i < to; i++, bit += width) {
      out[i] = (int) (RawArrays.getLong(bytes, (int) (bit >>> 3)) >>> (bit & 7)) & mask;
    }
  }

  private static void putFour(long word, int width, int mask, int[] out, int at) {
    out[at] = (int) word & mask;
    out[at + 1] = (int) (word >>> width) & mask;
    out[at + 2] = (int) (word >>> width >>> width) & mask;
    out[at + 3] = (int) (word >>> width >>> width >>> width) & mask;
  }
}
