package io.rowview.engine.shuffle;

import static io.rowview.engine.shuffle.UnsafeValues.WORD;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.RawArrays;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/**
 * Lays columns out as the unsafe rows that Spark's projection would write, a column at a time. The
 * commonest columns have loops of their own, and {@link UnsafeValues} writes the others.
 */
final class RowLayer {
  private final int bitmapBytes;
  private final int fixedBytes;
  private final long[] sizes = new long[RowBlock.MOST_ROWS];

  /** Where each row's next value of variable length goes. */
  private final int[] cursors = new int[RowBlock.MOST_ROWS];

  RowLayer(int fields) {
    bitmapBytes = UnsafeRow.calculateBitSetWidthInBytes(fields);
    fixedBytes = bitmapBytes + fields * WORD;
  }

  /** The sizes of these rows, from 0 on. They hold until the next call. */
  long[] measure(Column[] columns, int from, int rows) {
    Arrays.fill(sizes, 0, rows, fixedBytes);
    for (Column column : columns) {
      Kind kind = column.shape.kind();
      if (kind == Kind.BYTES) {
        measureBytes(column, from, rows);
      } else if (!kind.isFixed()) {
        for (int i = 0; i < rows; i++) {
          sizes[i] += UnsafeValues.spaceOfField(column, from + i);
        }
      }
    }
    return sizes;
  }

  /** Fills the rows that the block has claimed. */
  void lay(Column[] columns, int from, RowBlock block) {
    block.blank();
    for (int i = 0; i < block.count(); i++) {
      cursors[i] = block.starts[i] + fixedBytes;
    }
    for (int ordinal = 0; ordinal < columns.length; ordinal++) {
      Column column = columns[ordinal];
      int slot = bitmapBytes + ordinal * WORD;
      if (column.shape.kind() == Kind.BYTES) {
        layBytes(column, from, block, ordinal, slot);
      } else if (!column.shape.kind().isFixed()) {
        layAny(column, from, block, ordinal, slot);
      } else if (column.hasNulls) {
        layFixedOrNull(column, from, block, ordinal, slot);
      } else {
        layFixed(column, from, block, slot);
      }
    }
  }

  private void measureBytes(Column column, int from, int rows) {
    Column dictionary = column.dictionary;
    int[] lengths = dictionary == null ? column.lengths : dictionary.lengths;
    for (int i = 0, position = from; i < rows; i++, position++) {
      if (!column.isNull(position)) {
        sizes[i] +=
            UnsafeValues.padded(lengths[dictionary == null ? position : column.ids[position]]);
      }
    }
  }

  private static void layFixed(Column column, int from, RowBlock block, int slot) {
    byte[] target = block.bytes;
    int[] starts = block.starts;
    int rows = block.count();
    long mask = UnsafeValues.maskOf(column.shape.kind());
    Column dictionary = column.dictionary;
    if (dictionary == null) {
      long[] values = column.values;
      for (int i = 0; i < rows; i++) {
        RawArrays.putLong(target, starts[i] + slot, values[from + i] & mask);
      }
    } else {
      long[] values = dictionary.values;
      int[] ids = column.ids;
      for (int i = 0; i < rows; i++) {
        RawArrays.putLong(target, starts[i] + slot, values[ids[from + i]] & mask);
      }
    }
  }

  private static void layFixedOrNull(
      Column column, int from, RowBlock block, int ordinal, int slot) {
    byte[] target = block.bytes;
    long mask = UnsafeValues.maskOf(column.shape.kind());
    for (int i = 0; i < block.count(); i++) {
      if (column.nulls[from + i] != 0) {
        UnsafeValues.setBit(target, block.starts[i], ordinal);
      } else {
        RawArrays.putLong(
            target, block.starts[i] + slot, UnsafeValues.fixed(column, from + i) & mask);
      }
    }
  }

  private void layBytes(Column column, int from, RowBlock block, int ordinal, int slot) {
    Column holder = column.dictionary == null ? column : column.dictionary;
    byte[] source = holder.bytes;
    int[] valueStarts = holder.starts;
    int[] lengths = holder.lengths;
    byte[] target = block.bytes;
    int[] starts = block.starts;
    for (int i = 0, rows = block.count(); i < rows; i++) {
      if (column.isNull(from + i)) {
        UnsafeValues.setBit(target, starts[i], ordinal);
        continue;
      }
      int entry = holder == column ? from + i : column.ids[from + i];
      int length = lengths[entry];
      int cursor = cursors[i];
      UnsafeValues.putBytes(source, valueStarts[entry], length, target, cursor);
      RawArrays.putLong(target, starts[i] + slot, UnsafeValues.pointer(cursor - starts[i], length));
      cursors[i] = cursor + (int) UnsafeValues.padded(length);
    }
  }

  private void layAny(Column column, int from, RowBlock block, int ordinal, int slot) {
    for (int i = 0; i < block.count(); i++) {
      cursors[i] =
          UnsafeValues.putField(
              column, from + i, block.bytes, block.starts[i], ordinal, slot, cursors[i]);
    }
  }
}
