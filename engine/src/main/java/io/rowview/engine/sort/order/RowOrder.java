package io.rowview.engine.sort.order;

import io.rowview.engine.column.Column;
import java.util.List;
import java.util.Objects;

/** The keys of a sort. No two rows may agree in all of them. */
public final class RowOrder {
  final OrderKey[] keys;
  final CutKey[] cutKeys;

  public RowOrder(List<OrderKey> keys) {
    this.keys = keys.toArray(OrderKey[]::new);
    this.cutKeys = keys.stream().map(OrderKey::cut).filter(Objects::nonNull).toArray(CutKey[]::new);
  }

  public int compare(Column[] one, int oneRow, Column[] other, int otherRow) {
    return compare(one, oneRow, other, otherRow, 0);
  }

  /** A signed number that never contradicts the order, but may be the same for rows that differ. */
  public long prefix(Column[] columns, int row) {
    return keys[0].roughWord(columns[keys[0].ordinal()], row);
  }

  public boolean cutsKeys() {
    return cutKeys.length > 0;
  }

  /** The bytes that comparing this row may add to its columns. */
  public long missingBytes(Column[] columns, int row) {
    long bytes = 0;
    for (CutKey key : cutKeys) {
      bytes += key.missingBytes(columns, row);
    }
    return bytes;
  }

  /** Makes rows that have been compared fit to be stored again. */
  public void cutAgain(Column[] columns, int from, int to) {
    for (CutKey key : cutKeys) {
      for (int row = from; row < to; row++) {
        key.cutAgain(columns, row);
      }
    }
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
