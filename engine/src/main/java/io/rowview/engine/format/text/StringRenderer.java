package io.rowview.engine.format.text;

import io.rowview.engine.column.Column;

/** Strings. Its loop is its own, so that the compiler sees one kind of renderer there. */
record StringRenderer(Quoting quoting) implements Renderer {
  @Override
  public void put(Column column, int position, Text out) {
    Column holder = column.dictionary == null ? column : column.dictionary;
    int at = holder == column ? position : column.ids[position];
    int start = holder.starts[at];
    quoting.put(holder.bytes, start, start + holder.lengths[at], out);
  }

  @Override
  public void putAll(Column column, int[] positions, int[] rows, int count, RowSlots slots) {
    Text out = slots.text;
    int[] ends = slots.ends;
    for (int i = 0; i < count; i++) {
      out.size = ends[rows[i]];
      put(column, positions[rows[i]], out);
      ends[rows[i]] = out.size;
    }
  }
}
