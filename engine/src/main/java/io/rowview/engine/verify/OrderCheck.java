package io.rowview.engine.verify;

import io.rowview.engine.column.RowSink;
import io.rowview.engine.source.Sort;
import io.rowview.engine.view.RowView;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BaseOrdering;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/**
 * Has Spark's ordering compare each row of a sort with the one before it. Unlike a comparison with
 * the output of Spark's own sort, that still holds once ties have no one order.
 */
final class OrderCheck implements Consumer<InternalRow> {
  private final Sort sort;
  private final UnsafeProjection toUnsafe;
  private @Nullable BaseOrdering ordering;
  private @Nullable UnsafeRow previous;

  private OrderCheck(Sort sort) {
    this.sort = sort;
    this.toUnsafe = UnsafeProjection.create(sort.schema());
  }

  /** What must see the sort's output. It throws a {@link Mismatch}. */
  static RowSink of(Sort sort) {
    return RowView.rowByRow(new OrderCheck(sort));
  }

  @Override
  public void accept(InternalRow row) {
    if (ordering == null) {
      // Not before the first row: up to then, a sort beneath this one may round a shared literal.
      ordering = sort.ordering();
    }
    UnsafeRow next = toUnsafe.apply(row).copy();
    if (previous != null && ordering.compare(previous, next) > 0) {
      throw Mismatch.ofInput("its keys are in another order");
    }
    previous = next;
  }
}
