package io.rowview.engine.sort;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.RowSink;
import io.rowview.engine.column.Shape;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;

/**
 * The least memory that rows take in Spark's radix sort. If a task cannot have that much, stock
 * would have spilled, and its ties would have no one order that is worth another pass.
 */
final class StockSize implements RowSink {
  /** Each row has its length before it, and a pointer and a prefix in each of two arrays. */
  private static final int BYTES_PER_RECORD = Integer.BYTES + 4 * Long.BYTES;

  private long bytes;

  /**
   * From the bytes that rows take in a store, without reading them. At worst, a field of 8 bytes
   * takes 10 there, and a null among wide decimals in a list takes 18 in place of 8.
   */
  static long ofStored(long storedBytes, StructType schema) {
    boolean hasElements = Shape.of(schema).filter(row -> row.has(Shape::hasElements)).isPresent();
    return hasElements ? storedBytes * 2 / 5 : storedBytes * 3 / 4;
  }

  long bytes() {
    return bytes;
  }

  @Override
  public void write(InternalRow row) {
    bytes += BYTES_PER_RECORD + ((UnsafeRow) row).getSizeInBytes();
  }

  /** Takes whole columns that were filled by appending. */
  @Override
  public void write(Column[] columns, int from, int to) {
    bytes += (long) BYTES_PER_RECORD * (to - from);
    for (Column column : columns) {
      add(column, Long.BYTES);
    }
  }

  private void add(Column column, int width) {
    bytes += (long) width * column.size;
    Column dictionary = column.dictionary;
    if (dictionary == null) {
      bytes += column.byteCount;
    } else if (column.shape.kind() == Kind.BYTES) {
      for (int i = 0; i < column.size; i++) {
        bytes += column.isNull(i) ? 0 : dictionary.lengths[column.ids[i]];
      }
    }
    for (Column child : column.children) {
      add(child, column.shape.kind() == Kind.STRUCT ? Long.BYTES : 1);
    }
  }
}
