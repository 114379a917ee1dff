package io.rowview.engine.write.route;

import io.rowview.engine.column.Column;
import io.rowview.engine.column.Shape;
import io.rowview.engine.view.PrunedRow;
import io.rowview.engine.write.WriteJob;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;

/**
 * The columns of a write's input that go into its files, and the ways to pick them out of a row.
 */
final class DataColumns {
  private final Shape input;
  private final int[] ordinals;

  /** Words of an unsafe row's null bitmap, with the data columns that allow no null. */
  private final long[] required;

  private final Projections projections;

  DataColumns(WriteJob job) {
    input = Shape.of(job.schema()).orElseThrow();
    ordinals = job.dataOrdinals();
    BitSet notNull = new BitSet();
    Arrays.stream(ordinals).filter(i -> !input.child(i).nullable()).forEach(notNull::set);
    required = notNull.toLongArray();
    projections = new Projections(input, ordinals);
  }

  Shape shape() {
    return input.select(ordinals);
  }

  PrunedRow newView() {
    return new PrunedRow(input, ordinals);
  }

  Projections.Lease leaseProjection() {
    return projections.lease();
  }

  /** Spark's projection would turn a null where none is allowed into a zero, or fail. */
  boolean viewEqualsProjection(InternalRow whole) {
    if (!(whole instanceof UnsafeRow row)) {
      return false;
    }
    long found = 0;
    for (int word = 0; word < required.length; word++) {
      found |=
          required[word] & Platform.getLong(row.getBaseObject(), row.getBaseOffset() + 8L * word);
    }
    return found == 0;
  }

  void select(Column[] columns, Column[] selected) {
    for (int i = 0; i < ordinals.length; i++) {
      selected[i] = columns[ordinals[i]];
    }
  }
}
