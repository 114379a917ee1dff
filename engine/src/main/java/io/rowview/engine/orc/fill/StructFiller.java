package io.rowview.engine.orc.fill;

import io.rowview.engine.column.Column;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;

/** Structs. Fields under a null are marked null too, though ORC never reads them. */
final class StructFiller extends Filler<StructColumnVector> {
  private final Filler<?>[] fields;
  private final boolean holdsCollections;

  StructFiller(int size, Filler<?>[] fields) {
    super(
        new StructColumnVector(
            size, Arrays.stream(fields).map(field -> field.vector).toArray(ColumnVector[]::new)));
    this.fields = fields;
    this.holdsCollections = Arrays.stream(fields).anyMatch(Filler::holdsCollections);
  }

  @Override
  void copy(Column column, int[] positions, int count, int at, boolean someAbsent) {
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
        most = Math.max(most, fields[i].elements(column.children[i], position));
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
