package io.rowview.engine.order;

import io.rowview.engine.column.Column;
import java.util.List;

/** The keys of a sort. No two rows may agree in all of them. */
public final class RowOrder {
  final OrderKey[] keys;

  public RowOrder(List<OrderKey> keys) {
    this.keys = keys.toArray(OrderKey[]::new);
  }

  /** The rows must agree in the keys before {@code firstKey}. */
  int compare(Column[] one, int oneRow, Column[] other, int otherRow, int firstKey) {
    int order = 0;
    for (int i = firstKey; order == 0 && i < keys.length; i++) {
      order = keys[i].compare(one, oneRow, other, otherRow);
    }
    return order;
  }
}
