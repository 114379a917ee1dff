package io.rowview.engine.parse;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Kind;
import io.rowview.engine.column.RawArrays;

/** Adds positions to columns, and takes back those of a record that has turned out to be odd. */
final class Appends {
  private Appends() {}

  /** Returns a new position, which is not null. */
  static int open(Column column) {
    int at = column.size++;
    if (at == column.nulls.length) {
      column.reserve(at + 1);
    }
    column.nulls[at] = 0;
    return at;
  }

  /** The same for a struct, a list or a map, whose parts are appended next. */
  static int openNested(Column column) {
    int at = open(column);
    column.starts[at] = column.children.length == 0 ? 0 : column.children[0].size;
    return at;
  }

  static void addNull(Column column) {
    int at = column.children.length == 0 ? open(column) : openNested(column);
    column.nulls[at] = 1;
    column.hasNulls = true;
    column.sparse = column.shape.hasFields();
  }

  static void addLong(Column column, long value) {
    int at = open(column);
    column.values[at] = value;
  }

  static void addBytes(Column column, byte[] bytes, int from, int to) {
    int at = open(column);
    int start = column.byteCount;
    int length = to - from;
    column.byteCount = start + length;
    if (column.byteCount + RawArrays.SHORT_COPY > column.bytes.length) {
      column.bytes = RawArrays.atLeast(column.bytes, column.byteCount + RawArrays.SHORT_COPY);
    }
    RawArrays.append(bytes, from, column.bytes, start, length);
    column.starts[at] = start;
    column.lengths[at] = length;
  }

  /** What is cut off must have been added here, or else be followed by nothing until a clearing. */
  static void truncate(Column[] columns, int size) {
    for (Column column : columns) {
      if (column.size > size) {
        if (column.children.length > 0) {
          truncate(column.children, column.starts[size]);
        } else if (column.shape.kind() == Kind.BYTES) {
          truncateBytes(column, size);
        }
        column.size = size;
      }
    }
  }

  private static void truncateBytes(Column column, int size) {
    for (int at = size; at < column.size; at++) {
      if (!column.isNull(at)) {
        column.byteCount = column.starts[at];
        return;
      }
    }
  }
}
