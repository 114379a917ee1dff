package io.rowview.engine.shuffle;

import io.rowview.engine.column.RawArrays;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;

/** Unsafe rows as a shuffle holds them, few enough to stay in the processor's cache. */
public final class RowBlock {
  static final int HEADER = Integer.BYTES;
  static final int MOST_ROWS = 1024;

  /** LZF's bytes depend on where a write of 64 KiB or more begins, so no block has such a row. */
  static final int LARGEST_ROW = 60 << 10;

  private static final int FEWEST_BYTES = 32 << 10;
  private static final int MOST_BYTES = 512 << 10;
  private static final int BYTES_PER_FIELD = 512;

  private final int fullAt;
  private final UnsafeRow row;

  byte[] bytes = {};

  /** Where each row begins, behind its header; then where a further one would. */
  final int[] starts = new int[MOST_ROWS + 1];

  private int count;

  RowBlock(int fields) {
    this.fullAt =
        (int) Math.max(FEWEST_BYTES, Math.min(MOST_BYTES, (long) fields * BYTES_PER_FIELD));
    this.row = new UnsafeRow(fields);
    starts[0] = HEADER;
  }

  public int count() {
    return count;
  }

  /** The sum of the rows' sizes. */
  public int rowBytes() {
    return starts[count] - HEADER * (count + 1);
  }

  /** It holds until the next call. */
  public UnsafeRow row(int index) {
    row.pointTo(bytes, (long) Platform.BYTE_ARRAY_OFFSET + starts[index], sizeOf(index));
    return row;
  }

  int sizeOf(int index) {
    return starts[index + 1] - starts[index] - HEADER;
  }

  long mostRetainedBytes() {
    return 2L * (fullAt + LARGEST_ROW);
  }

  boolean isFull() {
    return starts[count] >= fullAt || count == MOST_ROWS;
  }

  void add(UnsafeRow added) {
    int size = added.getSizeInBytes();
    int start = starts[count];
    claim(size);
    if (bytes.length < start + size) {
      bytes = RawArrays.atLeast(bytes, start + size);
    }
    RawArrays.putInt(bytes, start - HEADER, Integer.reverseBytes(size));
    added.writeToMemory(bytes, (long) Platform.BYTE_ARRAY_OFFSET + start);
  }

  /** Adds a row that has no bytes until the block is {@linkplain #blank blanked}. */
  void claim(int size) {
    starts[count + 1] = starts[count] + size + HEADER;
    count++;
  }

  /** Fills every row with zeros, which is what its padding and its nulls must hold. */
  void blank() {
    bytes = RawArrays.atLeast(bytes, starts[count]);
    RawArrays.clear(bytes, 0, starts[count]);
    for (int i = 0; i < count; i++) {
      RawArrays.putInt(bytes, starts[i] - HEADER, Integer.reverseBytes(sizeOf(i)));
    }
  }

  void clear() {
    count = 0;
  }
}
