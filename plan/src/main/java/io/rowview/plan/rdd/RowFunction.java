package io.rowview.plan.rdd;

import java.util.Objects;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/** The code of an RDD that makes one element of each row, applied to one row at a time. */
public final class RowFunction implements Function<InternalRow, Object> {
  private final Iterator<?> results;
  private @Nullable InternalRow pushed;

  public RowFunction(Function<Iterator<InternalRow>, Iterator<?>> operator) {
    results =
        operator.apply(
            new AbstractIterator<>() {
              @Override
              public boolean hasNext() {
                return true;
              }

              @Override
              public InternalRow next() {
                return Objects.requireNonNull(pushed);
              }
            });
  }

  @Override
  public Object apply(InternalRow row) {
    pushed = row;
    return results.next();
  }
}
