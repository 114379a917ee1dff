package io.rowview.engine.format.text;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.Shape;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.StructType;

/**
 * Guesses how long a value's text will be, without rendering it. {@link RowSlots} learns what all
 * rows take alike, so this is for what sets one row apart: strings, elements, and structs that are
 * mostly null.
 */
final class TextEstimate {
  private static final int NUMBER_BYTES = 24;
  private static final int SHORT_NUMBER_BYTES = 12;
  private static final int NULL_BYTES = 5;

  /** The quotes around a name, and the colon and comma after it. */
  private static final int PUNCTUATION = 4;

  /** RowSlots forget the length of a struct that fewer than one in this many rows have. */
  private static final int RARE = 4;

  private final Kind kind;
  private final int bytesPerByte;
  private final TextEstimate[] children;

  /** The ordinals of the children whose lengths depend on their values. */
  private final int[] varying;

  /**
   * What each value takes. Of a struct, those are its names and numbers; of a list, an element's.
   */
  private final long fixedBytes;

  TextEstimate(Shape shape) {
    kind = shape.kind();
    bytesPerByte = shape.isString() ? 1 : 2;
    children = shape.children().stream().map(TextEstimate::new).toArray(TextEstimate[]::new);
    varying = IntStream.range(0, children.length).filter(i -> children[i].varies()).toArray();
    long bytes = children.length > 0 ? 0 : kind.width() < 8 ? SHORT_NUMBER_BYTES : NUMBER_BYTES;
    for (TextEstimate child : children) {
      bytes += child.varies() ? PUNCTUATION : child.fixedBytes;
    }
    if (shape.type() instanceof StructType struct) {
      bytes += Arrays.stream(struct.fieldNames()).mapToLong(n -> n.length() + PUNCTUATION).sum();
    }
    fixedBytes = bytes;
  }

  /** For a row's shape: what each of these rows takes beyond the others. */
  void extrasOf(Column[] columns, int from, int rows, long[] extras) {
    Arrays.fill(extras, 0, rows, 0);
    for (int field : varying) {
      children[field].addExtras(columns[field], from, rows, extras);
    }
  }

  /** For a row's shape: what the extras leave out, if no struct is null. */
  long commonBytes() {
    long bytes = fixedBytes;
    for (TextEstimate child : children) {
      bytes += child.kind == Kind.STRUCT ? child.commonBytes() : 0;
    }
    return bytes;
  }

  private boolean varies() {
    return kind == Kind.BYTES || children.length > 0;
  }

  private void addExtras(Column column, int from, int rows, long[] extras) {
    if (kind != Kind.BYTES) {
      boolean whole = isRare(column, from, rows);
      for (int row = 0; row < rows; row++) {
        extras[row] += of(column, from + row, whole);
      }
    } else if (column.dictionary == null) {
      // A dictionary's texts are only copied, so a wrong guess would cost little.
      for (int row = 0; row < rows; row++) {
        extras[row] +=
            column.isNull(from + row) ? 0 : (long) bytesPerByte * column.lengths[from + row];
      }
    }
  }

  private static boolean isRare(Column column, int from, int rows) {
    int present = rows;
    for (int row = 0; column.hasNulls && row < rows; row++) {
      present -= column.nulls[from + row];
    }
    return present * RARE < rows;
  }

  /** Unless the whole is asked for, a struct's own names and numbers are left out. */
  private long of(Column column, int position, boolean whole) {
    if (column.isNull(position)) {
      return whole ? NULL_BYTES : 0;
    }
    if (kind == Kind.BYTES) {
      Column dictionary = column.dictionary;
      return (long) bytesPerByte
          * (dictionary == null
              ? column.lengths[position]
              : dictionary.lengths[column.ids[position]]);
    }
    if (kind == Kind.LIST || kind == Kind.MAP) {
      return ofElements(column, column.starts[position], column.lengths[position]);
    }
    long bytes = whole ? fixedBytes : 0;
    for (int field : varying) {
      bytes += children[field].of(column.children[field], column.fieldsAt(position), whole);
    }
    return bytes;
  }

  private long ofElements(Column column, int start, int count) {
    long bytes = fixedBytes * count;
    for (int child : varying) {
      for (int at = start; at < start + count; at++) {
        bytes += children[child].of(column.children[child], at, true);
      }
    }
    return bytes;
  }
}
