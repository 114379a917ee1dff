package io.rowview.engine.decode;

import io.rowview.engine.column.RawArrays;

/** Ints that are used again, and mean nothing between uses. */
public final class Buffer {
  private int[] ints = {};

  int[] ints(int count) {
    if (count > ints.length) {
      ints = new int[RawArrays.grown(ints.length, count)];
    }
    return ints;
  }

  long bytes() {
    return (long) Integer.BYTES * ints.length;
  }
}
