package io.rowview.engine.format.orc.fill;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.RawArrays;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;

/** Structs. ORC never reads the fields of a null, so long stretches of those are not filled. */
final class StructFiller extends Filler<StructColumnVector> {
  /** Marking fewer nulls than these in a field costs less than another call of its filler. */
  private static final int SKIPPED_NULLS = 8;

  final Filler<?>[] fields;
  private final boolean holdsCollections;
  private int[] stretch = {};

  StructFiller(int size, Filler<?>[] fields) {
    super(
        new StructColumnVector(
            size, Arrays.stream(fields).map(field -> field.vector).toArray(ColumnVector[]::new)));
    this.fields = fields;
    this.holdsCollections = Arrays.stream(fields).anyMatch(Filler::holdsCollections);
  }

  @Override
  void copy(Column column, int[] positions, int count, int at, boolean someAbsent) {
    if (!someAbsent && !column.sparse) {
      fillFields(column, positions, count, at, false);
      return;
    }
    stretch = RawArrays.atLeast(stretch, count);
    for (int first = 0; first < count; first++) {
      if (positions[first] != ABSENT) {
        first = fillStretch(column, positions, first, count, at);
      }
    }
  }

  /** Fills from this struct up to the next long stretch of nulls, and returns the last filled. */
  private int fillStretch(Column column, int[] positions, int first, int count, int at) {
    int last = first;
    int present = 0;
    for (int i = first; i < count && i - last <= SKIPPED_NULLS; i++) {
      if (positions[i] == ABSENT) {
        stretch[i - first] = ABSENT;
      } else {
        stretch[i - first] = column.fieldsAt(positions[i]);
        last = i;
        present++;
      }
    }
    int length = last + 1 - first;
    fillFields(column, stretch, length, at + first, present < length);
    return last;
  }

  private void fillFields(Column column, int[] positions, int count, int at, boolean someAbsent) {
    for (int i = 0; i < fields.length; i++) {
      fields[i].fill(column.children[i], positions, count, at, someAbsent);
    }
  }

  @Override
  boolean holdsCollections() {
    return holdsCollections;
  }

  @Override
  long elements(Column column, int position) {
    long most = 0;
    if (holdsCollections && !column.isNull(position)) {
      for (int i = 0; i < fields.length; i++) {
        most = Math.max(most, fields[i].elements(column.children[i], column.fieldsAt(position)));
      }
    }
    return most;
  }

  @Override
  void reset() {
    for (Filler<?> field : fields) {
      field.reset();
    }
  }
}
