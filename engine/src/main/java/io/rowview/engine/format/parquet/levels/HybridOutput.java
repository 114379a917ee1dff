package io.rowview.engine.format.parquet.levels;

import io.rowview.engine.column.RawArrays;
import io.rowview.engine.format.parquet.pieces.PageCutter;
import org.apache.parquet.bytes.BytesInput;

/**
 * The bytes of Parquet's hybrid of runs and bit-packed groups of eight values.
 *
 * <p>parquet-java starts a run only where eight equal values begin on a group boundary, and groups
 * start afresh after a run. Callers find runs by that rule, and this class frames them.
 */
final class HybridOutput {
  static final int GROUP = 8;

  /** parquet-java keeps the header of a bit-packed stretch to one byte. */
  private static final int MAX_GROUPS = 63;

  /** Room for a run's header and value, and for stores of whole words. */
  private static final int SLACK = 32;

  byte[] bytes = {};
  int size;

  private int headerAt;
  private int groups;

  void reset() {
    bytes = RawArrays.atLeast(bytes, SLACK);
    size = 0;
    groups = 0;
  }

  /** Makes room for this many more values, however they are encoded. */
  void reserve(int values, int width) {
    long worst = size + (values / GROUP + 2L) * (width + 2) + SLACK;
    bytes = RawArrays.atLeast(bytes, Math.toIntExact(worst));
  }

  /** Makes room for one more run, or one group of values of up to a byte. */
  void reserveOne() {
    if (size > bytes.length - SLACK) {
      bytes = RawArrays.atLeast(bytes, size + SLACK);
    }
  }

  void run(int value, int length, int width) {
    groups = 0;
    int header = length << 1;
    for (; (header & ~0x7F) != 0; header >>>= 7) {
      bytes[size++] = (byte) (header | 0x80);
    }
    bytes[size++] = (byte) header;
    RawArrays.putInt(bytes, size, value);
    size += (width + 7) >>> 3;
  }

  /** Counts one more bit-packed group, and returns where its {@code width} bytes go. */
  int group(int width) {
    if (groups == 0) {
      headerAt = size++;
    }
    bytes[headerAt] = (byte) (++groups << 1 | 1);
    if (groups == MAX_GROUPS) {
      groups = 0;
    }
    int at = size;
    size = at + width;
    return at;
  }

  /** The bytes, in parquet-java's pieces. It writes each group as an array. */
  BytesInput cut(int width, PageCutter cutter) {
    for (int at = 0; at < size && !cutter.tryAdd(size - at); ) {
      if ((bytes[at] & 1) == 1) {
        int count = bytes[at] >> 1;
        cutter.addBytes(1);
        cutter.addArrays(count, width);
        at += 1 + count * width;
      } else {
        int header = 1;
        while (bytes[at + header - 1] < 0) {
          header++;
        }
        int length = header + ((width + 7) >>> 3);
        cutter.addBytes(length);
        at += length;
      }
    }
    return PageCutter.cut(bytes, 0, cutter.finish());
  }
}
