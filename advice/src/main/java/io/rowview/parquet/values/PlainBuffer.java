package io.rowview.parquet.values;

import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;

/** A page's plain bytes, in slabs, so that a page of huge values is never copied to grow. */
final class PlainBuffer {
  /** Writers store whole words, which may run this far past what they claimed. */
  private static final int SLACK = 32;

  /** Enough for a page of the default size. */
  private static final int LARGEST_KEPT = 1280 << 10;

  private final List<BytesInput> full = new ArrayList<>();
  private byte[] slab = {};
  private int used;
  private long size;

  /** The array that the last claim lies in. */
  byte[] slab() {
    return slab;
  }

  /** Returns where this many adjacent bytes go. */
  int claim(int length) {
    if (length > slab.length - SLACK - used) {
      if (used > 0) {
        full.add(BytesInput.from(slab, 0, used));
      }
      slab = new byte[Math.addExact(Math.max(length, (int) Math.min(size, LARGEST_KEPT)), SLACK)];
      used = 0;
    }
    int at = used;
    used += length;
    size += length;
    return at;
  }

  long size() {
    return size;
  }

  long retainedBytes() {
    return slab.length;
  }

  BytesInput toBytes() {
    List<BytesInput> slabs = new ArrayList<>(full);
    slabs.add(BytesInput.from(slab, 0, used));
    return BytesInput.concat(slabs);
  }

  /** Empties the buffer. A slab that held the whole page, or most of it, is kept for the next. */
  void clear() {
    if (slab.length > LARGEST_KEPT + SLACK) {
      slab = new byte[0];
    } else if (!full.isEmpty() && size <= LARGEST_KEPT) {
      slab = new byte[(int) Math.min(size + size / 8, LARGEST_KEPT) + SLACK];
    }
    full.clear();
    used = 0;
    size = 0;
  }
}
