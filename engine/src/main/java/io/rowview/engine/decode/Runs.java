package io.rowview.engine.decode;

import io.rowview.engine.column.RawArrays;
import java.util.Arrays;

/**
 * A place in a stream of repeated and bit-packed runs, held as Spark's reader holds it. A method
 * that returns false has met something that no sound page has, and leaves the place undefined.
 */
public final class Runs {
  public final PageBytes bytes;

  /** What is left of the current run. */
  public int left;

  public boolean packed;
  public int repeated;

  /** A packed run's numbers. This is Spark's array, and is only read, until the next such run. */
  public int[] unpacked;

  public int next;

  private final int width;
  private final int longestRun;
  private final Buffer buffer;

  /** Some Sparks refuse a run that is longer than its page. */
  public Runs(PageBytes bytes, int width, int[] unpacked, int leftInPage, Buffer buffer) {
    this.bytes = bytes;
    this.width = width;
    this.unpacked = unpacked;
    this.longestRun = leftInPage;
    this.buffer = buffer;
  }

  /** Whether the same numbers follow, in the same bytes. */
  public boolean isAt(Runs other) {
    if (left == 0 && other.left > 0) {
      beginRun();
    }
    return bytes.left() == other.bytes.left()
        && left == other.left
        && (left == 0
            || (packed == other.packed
                && (packed
                    ? Arrays.equals(
                        unpacked, next, next + left, other.unpacked, other.next, other.next + left)
                    : repeated == other.repeated)));
  }

  /** Makes sure that a run has begun. */
  public boolean hasNumbers() {
    return left > 0 || (left == 0 && beginRun());
  }

  /** Passes over this many numbers if they are one run of this value. */
  public boolean skipIfAll(int value, int count) {
    boolean all = !packed && repeated == value && left >= count;
    left -= all ? count : 0;
    return all;
  }

  public boolean read(int[] out, int from, int count) {
    for (int at = from, end = from + count; at < end; ) {
      if (!hasNumbers()) {
        return false;
      }
      int part = Math.min(left, end - at);
      take(out, at, part);
      at += part;
    }
    return true;
  }

  /** From the current run. */
  void take(int[] out, int at, int count) {
    if (packed) {
      System.arraycopy(unpacked, next, out, at, count);
      next += count;
    } else {
      Arrays.fill(out, at, at + count, repeated);
    }
    left -= count;
  }

  private boolean beginRun() {
    byte[] array = bytes.array;
    int at = bytes.at;
    int header = 0;
    for (int shift = 0, part = -1; part < 0; shift += 7) {
      if (at == bytes.end || shift > 21) {
        return false;
      }
      part = array[at++];
      header |= (part & 0x7F) << shift;
    }
    int count = header >>> 1;
    packed = (header & 1) != 0;
    long size = packed ? (long) count * width : (width + 7) >> 3;
    if (width == 0
        || count == 0
        || size > bytes.end - at
        || (packed ? 8L * count - 7 : count) > longestRun) {
      return false;
    }
    if (packed) {
      left = 8 * count;
      unpacked = buffer.ints(left);
      next = 0;
      Unpacker.unpack(array, at, width, count, unpacked);
    } else {
      left = count;
      repeated = (int) RawArrays.head(array, at, (int) size);
    }
    bytes.at = at + (int) size;
    return true;
  }
}
