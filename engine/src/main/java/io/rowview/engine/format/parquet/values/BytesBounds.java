package io.rowview.engine.format.parquet.values;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RawArrays;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** The least and greatest of a page's strings, by unsigned bytes. It keeps copies of them. */
final class BytesBounds {
  private byte @Nullable [] least;
  private byte @Nullable [] greatest;

  void widen(Column column, int from, int to) {
    byte[] bytes = column.bytes;
    int[] starts = column.starts;
    int[] lengths = column.lengths;
    int low = from;
    int high = from;
    long lowKey = key(bytes, starts[from], lengths[from]);
    long highKey = lowKey;
    for (int i = from + 1; i < to; i++) {
      long key = key(bytes, starts[i], lengths[i]);
      if (key <= lowKey && (key < lowKey || compare(column, i, low) < 0)) {
        low = i;
        lowKey = key;
      } else if (key >= highKey && (key > highKey || compare(column, i, high) > 0)) {
        high = i;
        highKey = key;
      }
    }
    if (least == null && low == high) {
      least = copy(column, low);
      greatest = least;
      return;
    }
    if (least == null || compare(column, low, least) < 0) {
      least = copy(column, low);
    }
    if (greatest == null || compare(column, high, greatest) > 0) {
      greatest = copy(column, high);
    }
  }

  /** A page's only value is given once, since parquet-java would compare the two byte by byte. */
  List<Binary> asBinaries() {
    Binary first = Binary.fromConstantByteArray(Objects.requireNonNull(least));
    return greatest == least
        ? List.of(first)
        : List.of(first, Binary.fromConstantByteArray(Objects.requireNonNull(greatest)));
  }

  void clear() {
    least = null;
    greatest = null;
  }

  /** The first eight bytes, as a number in their order. */
  private static long key(byte[] bytes, int start, int length) {
    return Long.reverseBytes(RawArrays.head(bytes, start, length)) ^ Long.MIN_VALUE;
  }

  private static int compare(Column column, int position, int other) {
    int start = column.starts[other];
    return compare(column, position, column.bytes, start, start + column.lengths[other]);
  }

  private static int compare(Column column, int position, byte[] other) {
    return compare(column, position, other, 0, other.length);
  }

  private static int compare(Column column, int position, byte[] other, int from, int to) {
    int start = column.starts[position];
    return Arrays.compareUnsigned(
        column.bytes, start, start + column.lengths[position], other, from, to);
  }

  private static byte[] copy(Column column, int position) {
    int start = column.starts[position];
    return Arrays.copyOfRange(column.bytes, start, start + column.lengths[position]);
  }
}
