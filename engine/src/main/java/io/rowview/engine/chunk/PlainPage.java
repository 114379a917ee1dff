package io.rowview.engine.chunk;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Decimals;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.RawArrays;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Plain values, of a data page or of a dictionary. */
final class PlainPage {
  private static final int WIDEST_DECIMAL = 16;

  private final StoredField.Leaf leaf;
  private final byte[] bytes;
  private int at;
  private int bit;

  PlainPage(StoredField.Leaf leaf, byte[] bytes, int start) {
    this.leaf = leaf;
    this.bytes = bytes;
    this.at = start;
  }

  int bytesLeft() {
    return bytes.length - at;
  }

  /** A batch that kept its strings in the page would keep that alive beside the next page. */
  void readCopy(Column column, int count, BatchRoom room) {
    int from = at;
    read(column, count, column.size);
    if (column.shape.kind() == Kind.BYTES) {
      room.take(at - from);
      column.bytes = Arrays.copyOfRange(bytes, from, at);
      int[] starts = column.starts;
      for (int i = 0; i < count; i++) {
        starts[i] -= from;
      }
    }
  }

  /**
   * Gives the column new arrays with this much room, and puts the next values at their start.
   * Strings stay in the page.
   */
  void read(Column column, int count, int room) {
    switch (column.shape.kind()) {
      case BYTES -> readBytes(column, count, room);
      case WIDE_DECIMAL -> readWide(column, count, room);
      default -> {
        column.values = new long[room];
        readFixed(column.values, count);
        requireDigits(column.values, leaf.digits() > 0 ? count : 0);
      }
    }
  }

  private void readFixed(long[] values, int count) {
    byte[] page = bytes;
    int start = at;
    if (leaf.width() == Long.BYTES) {
      ByteBuffer.wrap(page, start, count * Long.BYTES)
          .order(ByteOrder.LITTLE_ENDIAN)
          .asLongBuffer()
          .get(values, 0, count);
    } else if (leaf.width() == Integer.BYTES) {
      for (int i = 0; i < count; i++) {
        values[i] = RawArrays.getInt(page, start + i * Integer.BYTES);
      }
    } else {
      for (int i = 0; i < count; i++, bit++) {
        values[i] = page[start + (bit >>> 3)] >> (bit & 7) & 1;
      }
    }
    at += count * leaf.width();
  }

  private void requireDigits(long[] unscaled, int count) {
    long limit = Decimals.limitOf(leaf.digits());
    boolean fit = true;
    for (int i = 0; i < count; i++) {
      fit &= unscaled[i] < limit && unscaled[i] > -limit;
    }
    Undecodable.unless(fit, "a decimal with too many digits");
  }

  private void readWide(Column column, int count, int room) {
    int width = leaf.width();
    Undecodable.unless(
        width <= WIDEST_DECIMAL && (long) count * width <= bytes.length - at, "a damaged page");
    column.values = new long[room];
    column.highs = new long[room];
    for (int i = 0; i < count; i++, at += width) {
      Decimals.putWide(column, i, bytes, at, width);
    }
  }

  private void readBytes(Column column, int count, int room) {
    byte[] page = bytes;
    int[] starts = new int[room];
    int[] lengths = new int[room];
    boolean variable = leaf.width() == StoredField.VARIABLE;
    int next = at;
    for (int i = 0; i < count; i++) {
      int length = variable ? RawArrays.getInt(page, next) : leaf.width();
      next += variable ? Integer.BYTES : 0;
      Undecodable.unless(length >= 0 && length <= page.length - next, "a damaged page");
      starts[i] = next;
      lengths[i] = length;
      next += length;
    }
    at = next;
    column.bytes = page;
    column.starts = starts;
    column.lengths = lengths;
  }
}
