package io.rowview.orc.fill;

import io.rowview.column.Column;
import io.rowview.column.Memory;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Strings and binaries. A batch outlives its sources, so values are copied, end to end. */
final class BytesFiller extends Filler {
  private static final int MIN_PAGE = 1 << 10;

  /** Below half of G1's smallest region, from where an array takes whole regions. */
  private static final int MAX_PAGE = 256 << 10;

  /** Longer values get arrays of their own, so that little of a page is ever wasted. */
  private static final int MAX_SHARED = MAX_PAGE / 16;

  private final BytesColumnVector vector;
  private byte[] page = {};
  private int used;
  private boolean holdsOtherArrays;

  BytesFiller(int size) {
    vector = new BytesColumnVector(size);
  }

  @Override
  ColumnVector vector() {
    return vector;
  }

  @Override
  void copy(Column column, int[] positions, int count, int at, boolean someAbsent) {
    byte[] source = column.bytes;
    byte[][] arrays = vector.vector;
    for (int i = 0; i < count; i++) {
      if (positions[i] == ABSENT) {
        continue;
      }
      int start = column.starts[positions[i]];
      int length = column.lengths[positions[i]];
      if (length > page.length - used) {
        holdsOtherArrays = true;
        if (length > MAX_SHARED) {
          vector.setRef(at + i, Arrays.copyOfRange(source, start, start + length), 0, length);
          continue;
        }
        page = new byte[Math.max(length, Math.min(MAX_PAGE, MIN_PAGE + 2 * page.length))];
        used = 0;
      }
      Memory.append(source, start, page, used, length);
      // The reference is mostly there from the last batch, and storing one costs a GC barrier.
      if (arrays[at + i] != page) {
        arrays[at + i] = page;
      }
      vector.start[at + i] = used;
      vector.length[at + i] = length;
      used += length;
    }
  }

  @Override
  void reset() {
    used = 0;
    if (holdsOtherArrays) {
      Arrays.fill(vector.vector, null);
      holdsOtherArrays = false;
    }
  }
}
