package io.rowview.engine.format.parquet.values;

import io.rowview.engine.memory.Budget;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;

/** A page's plain bytes, in slabs, so that a page of huge values is never copied to grow. */
final class PlainBuffer {
  /** Writers store whole words, which may run this far past what they claimed. */
  private static final int SLACK = 32;

  /** Enough for a page of the default size. */
  private static final int LARGEST_KEPT = 1280 << 10;

  /**
   * Slabs double the buffer up to this size, and then add an eighth, to waste no more than stock.
   */
  private static final int DOUBLED_UP_TO = 128 << 10;

  private static final int LARGEST_STEP = 4 << 20;

  private final Deque<ByteBuffer> full = new ArrayDeque<>();
  private final Budget budget;
  private byte[] slab = {};
  private int used;
  private long size;

  PlainBuffer(Budget budget) {
    this.budget = budget.part();
  }

  /** The array that the last claim lies in. */
  byte[] slab() {
    return slab;
  }

  /** Returns where this many adjacent bytes go. */
  int claim(int length) {
    if (length > slab.length - SLACK - used) {
      if (used > 0) {
        full.add(ByteBuffer.wrap(slab, 0, used));
      }
      long step = Math.max(Math.min(size, DOUBLED_UP_TO), Math.min(size / 8, LARGEST_STEP));
      // Up to one such claim stays empty at a slab's end, which must be no more than an eighth.
      slab = new byte[Math.addExact(step < 8L * length ? length : (int) step, SLACK)];
      used = 0;
    }
    int at = used;
    used += length;
    size += length;
    return at;
  }

  /** Returns where this many bytes may lie until the next call. They are no part of the page. */
  int borrow(int length) {
    int at = claim(length);
    used -= length;
    size -= length;
    return at;
  }

  long size() {
    return size;
  }

  /**
   * Takes the bytes out, in pieces of these lengths. Only a piece that spans slabs is copied, and
   * slabs are let go meanwhile, so that a huge page is never there twice.
   */
  BytesInput cut(int[] lengths) {
    List<BytesInput> pieces = new ArrayList<>();
    full.add(ByteBuffer.wrap(slab, 0, used));
    ByteBuffer current = full.remove();
    for (int length : lengths) {
      if (!current.hasRemaining() && !full.isEmpty()) {
        current = full.remove();
      }
      if (length <= current.remaining()) {
        pieces.add(
            BytesInput.from(current.array(), current.arrayOffset() + current.position(), length));
        current.position(current.position() + length);
        continue;
      }
      ByteBuffer joined = ByteBuffer.allocate(length);
      while (joined.remaining() > current.remaining()) {
        joined.put(current);
        current = full.remove();
      }
      current.get(joined.array(), joined.position(), joined.remaining());
      pieces.add(BytesInput.from(joined.array()));
    }
    return BytesInput.concat(pieces);
  }

  /** Each value's first byte, then each one's second, and so on. */
  byte[] splitIntoStreams(int width) {
    byte[] split = new byte[Math.toIntExact(size)];
    int count = split.length / width;
    int first = 0;
    for (ByteBuffer part : slabs()) {
      byte[] bytes = part.array();
      int start = part.arrayOffset();
      int values = part.limit() / width;
      for (int stream = 0; stream < width; stream++) {
        for (int i = 0; i < values; i++) {
          split[stream * count + first + i] = bytes[start + i * width + stream];
        }
      }
      first += values;
    }
    return split;
  }

  /** Empties the buffer. If the budget allows, a slab for a whole page is kept for the next. */
  void clear() {
    int wanted = size == used ? slab.length : (int) Math.min(size + size / 8, LARGEST_KEPT) + SLACK;
    int kept = wanted > LARGEST_KEPT + SLACK ? 0 : wanted;
    kept = budget.mayKeep(kept) ? kept : 0;
    if (kept != slab.length) {
      slab = new byte[kept];
    }
    full.clear();
    used = 0;
    size = 0;
  }

  private List<ByteBuffer> slabs() {
    List<ByteBuffer> slabs = new ArrayList<>();
    full.forEach(part -> slabs.add(part.duplicate()));
    slabs.add(ByteBuffer.wrap(slab, 0, used));
    return slabs;
  }
}
