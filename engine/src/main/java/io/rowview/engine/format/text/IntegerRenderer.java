package io.rowview.engine.format.text;

import io.rowview.engine.column.Column;

/**
 * Whole numbers without quotes. Jackson is quick at those too, so a long array of them has a loop
 * with no call that the compiler could not inline.
 *
 * @param stock takes the least long
 */
record IntegerRenderer(Renderer stock) implements Renderer {
  @Override
  public void put(Column column, int position, Text out) {
    if (!Digits.tryPutLong(Scalars.valueAt(column, position), out)) {
      stock.put(column, position, out);
    }
  }

  @Override
  public void putElements(Column column, int from, int to, Text out) {
    for (int at = from; at < to; at++) {
      out.put(',');
      put(column, at, out);
    }
  }
}
