package io.rowview.engine.verify;

import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/** Shows Spark's inference every record, and requires that a settled one changes no type. */
final class InferenceCheck<T> extends AbstractIterator<T> {
  private final Iterator<T> records;
  private final Predicate<T> isSettled;
  private final Supplier<StructType> types;
  private @Nullable StructType expected;

  InferenceCheck(Iterator<T> records, Predicate<T> isSettled, Supplier<StructType> types) {
    this.records = records;
    this.isSettled = isSettled;
    this.types = types;
  }

  /** Spark asks once it is done with the last record. */
  @Override
  public boolean hasNext() {
    if (expected != null && !expected.equals(types.get())) {
      throw Mismatch.ofInput("a record that would have been skipped changes the inferred schema");
    }
    return records.hasNext();
  }

  @Override
  public T next() {
    T record = records.next();
    expected = isSettled.test(record) ? types.get() : null;
    return record;
  }
}
