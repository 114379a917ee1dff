package io.rowview.engine.format.orc.fill;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RawArrays;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Copies the values of one node of a schema to its ORC vector. */
abstract class Filler<V extends ColumnVector> {
  /** In place of a position: a null, or a value under a null struct. */
  static final int ABSENT = -1;

  final V vector;

  private int[] resolved = {};

  Filler(V vector) {
    this.vector = vector;
  }

  /** Puts the value at {@code positions[i]} at {@code at + i}, and skips those that are absent. */
  abstract void copy(Column column, int[] positions, int count, int at, boolean someAbsent);

  /** As {@link #copy}, and also marks nulls and looks through a dictionary. */
  final void fill(Column column, int[] positions, int count, int at, boolean someAbsent) {
    Column dictionary = column.dictionary;
    if (!someAbsent && !column.hasNulls && dictionary == null) {
      copy(column, positions, count, at, false);
      return;
    }
    resolved = RawArrays.atLeast(resolved, count);
    int[] present = positions;
    boolean nulls = false;
    if (someAbsent || column.hasNulls) {
      nulls = markNulls(column, positions, count, at);
      present = resolved;
    }
    if (dictionary == null) {
      copy(column, resolved, count, at, nulls);
    } else {
      int[] ids = column.ids;
      for (int i = 0; i < count; i++) {
        resolved[i] = present[i] == ABSENT ? ABSENT : ids[present[i]];
      }
      copyEntries(dictionary, resolved, count, at, nulls);
    }
  }

  /** As {@link #copy}, from a source's dictionary. */
  void copyEntries(Column dictionary, int[] ids, int count, int at, boolean someAbsent) {
    copy(dictionary, ids, count, at, someAbsent);
  }

  boolean holdsCollections() {
    return false;
  }

  /** No less than the elements that this value adds to any one list or map column. */
  long elements(Column column, int position) {
    return 0;
  }

  /** Called once the vector has been written. */
  void reset() {}

  private boolean markNulls(Column column, int[] positions, int count, int at) {
    boolean[] isNull = vector.isNull;
    boolean found = false;
    for (int i = 0; i < count; i++) {
      int position = positions[i];
      int state = position == ABSENT ? 1 : column.hasNulls ? column.nulls[position] : 0;
      isNull[at + i] = state != 0;
      resolved[i] = position | -state;
      found |= state != 0;
    }
    vector.noNulls &= !found;
    return found;
  }
}
